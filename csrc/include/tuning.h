/* The table of tuning constants. No value changes an exact answer, only the work of finding it.
 *
 * A row is PG_TUNE(name, usual, off, small, sentence), and the core reads it as
 * `budget->tuning->name`. Tests and benchmarks may set other values, through pg_options.
 *
 *     usual   The value in every call that a user makes.
 *     off     The value that switches the heuristic off, or `usual` if there is no doing without.
 *     small   The value at which small puzzles take the paths of large ones, so that the tests can
 *             hold those to the oracle; or `usual`.
 *
 * This file is included once for each use of the table, with PG_TUNE defined for that use. */

/* The processor. */
PG_TUNE(avx2, 1, 0, 1, "Use AVX2 and wider vectors where the processor has them.")
PG_TUNE(avx512, 1, 0, 1, "Use AVX-512 where the processor has it.")

/* Both solvers. */
PG_TUNE(as_if_large, 0, 0, 1, "Take the paths for large puzzles that have no row of their own.")

/* The solver for a few walkers. */

/* The choice between the solvers, and the solver for crowds. */
PG_TUNE(crowd_method, 0, 0, 0,
        "If not 0, search any puzzle as sets, and with that method alone if it takes the puzzle.")
