"""What every layer uses: errors, safe writing of files, progress bars and the version."""
