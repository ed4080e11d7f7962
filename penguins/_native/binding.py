"""The compiled extension, or advice on how to get it."""

try:
    import penguins._core as core
except ModuleNotFoundError as error:
    raise ImportError(
        f"the compiled core of penguins is missing from {__file__.rpartition('_native')[0]}. "
        "If that is a source checkout, build it there with `pip install -e .`, or start Python "
        "in another folder to use the installed package."
    ) from error

__all__ = ["core"]
