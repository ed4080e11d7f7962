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
PG_TUNE(unasked_bytes, 16 << 20, 16 << 20, 16 << 20,
        "The default memory limit is slow to look up, so a search may use this much first.")
PG_TUNE(unasked_threads, 8, 8, 8, "By default a search uses no more threads than this.")
PG_TUNE(huge_page_bytes, 4 << 20, UINT64_MAX, 4 << 20,
        "An allocation of this size asks the system for huge pages.")
PG_TUNE(store_array_bits, 18, 0, 0,
        "A store of positions of so few bits is an array from the start, and not hashed.")
PG_TUNE(store_slot_bits, 10, 10, 3,
        "A hashed store begins with two to the power of this many slots.")
PG_TUNE(as_if_large, 0, 0, 1, "Take the paths for large puzzles that have no row of their own.")

/* The solver for a few walkers: its plan. */
PG_TUNE(tiny_pair_bits, 12, 0, 12,
        "The pair queue goes first if a position has no more bits than this.")
PG_TUNE(small_pair_bits, 18, 0, 18,
        "Up to this many bits, the pair queue takes the pairs that no sweep does.")
PG_TUNE(first_try, 1, 0, 1, "The guided search gets a brief first try, which settles easy puzzles.")
PG_TUNE(first_try_divisor, 2, 2, 2,
        "That try may meet as many positions as the tables have states, over this.")
PG_TUNE(quick_try_divisor, 64, 64, 64,
        "The same where the band sweep or the pair queue comes next.")
PG_TUNE(first_try_last_states, 1 << 21, 1 << 21, 1 << 21,
        "Before the level search, it may meet this many more to finish the length that it is at.")
PG_TUNE(least_patience, 1024, 1024, 1024,
        "A method may meet about this many positions, however small the tables are.")
PG_TUNE(level_search, 1, 0, 1, "The level search takes the pairs that are left.")
PG_TUNE(each_pair_walkers, 12, 0, 12, "Each pair among this many walkers is solved alone first.")
PG_TUNE(folded_growth, 8, 0, 8,
        "Walkers are folded into one of up to this many times the states of all tables.")
PG_TUNE(folded_states, 1 << 22, 1 << 22, 1 << 22, "A folded walker has no more states than this.")
PG_TUNE(queue_first_to_meet, 1, 0, 1,
        "Walkers who must meet try the flat queue before the guided search.")
PG_TUNE(last_queue_bits, 36, 0, 36,
        "With fewer bits in a position, the flat queue takes over if the bounds do not help.")
PG_TUNE(guided_divisor, 8, 8, 8,
        "The bounds do not help if the guided search meets all positions over this.")

/* Its tables, its pair queue and its guided search. */
PG_TUNE(patch_states, 32, 1 << 25, 32,
        "Cells are numbered in patches of this many, so that near ones share cache lines.")
PG_TUNE(pair_queue_bits, 20, 0, 0,
        "Up to this many bits, the flat queue of a pair has a byte for each position.")
PG_TUNE(guided_dives, 4, 0, 4,
        "A* takes positions singly, and not in batches, for this many times its estimate.")
PG_TUNE(pattern_positions, 1 << 25, 0, 1 << 25,
        "A pattern database has no more positions than this.")
PG_TUNE(pattern_positions_per_state, 8, 8, 1 << 30,
        "So many positions of a pattern database cost as much as one of A*.")
PG_TUNE(states_before_patterns, 4096, 4096, 4,
        "A* meets at least this many positions before it builds larger patterns.")

/* Its sweeps. */
PG_TUNE(sweep_set_bytes, 2560, 0, 2560,
        "The sweep takes boards whose sets of cells are no larger than this.")
PG_TUNE(sweep_bytes, 3 << 20, 3 << 20, 3 << 20,
        "The sweep keeps all its sets, and past this much memory other methods are quicker.")
PG_TUNE(sweep_first_bytes, 192 << 10, 192 << 10, 192 << 10,
        "Its first block of memory for wide sets has this size.")
PG_TUNE(sweep_small_sets, 1, 0, 0,
        "The sets of small boards have a layout that stays in registers.")
PG_TUNE(sweep_guess_divisor, 3, UINT32_MAX, 3,
        "The sweep declines if the follower's detour, over this, is more layers than fit.")
PG_TUNE(band_slices_per_state, 64, 0, 64,
        "The band sweep declines if a state would be in more slices than this, on average.")
PG_TUNE(band_bytes_per_beam_state, 4096, UINT64_MAX, 4096,
        "A wider beam narrows the band first if the sets have this many bytes for each of its "
        "positions.")
PG_TUNE(band_kept_bytes_per_state, 32, 32, 0,
        "The kept slices should have this many bytes for each state of the tables.")
PG_TUNE(band_most_apart, 8, 8, 3, "At least one slice in this many is kept.")
PG_TUNE(band_thread_bytes, 32 << 20, 32 << 20, 0,
        "The band sweep uses threads if its sets have this many bytes in all.")
PG_TUNE(band_thread_slice_bytes, 32 << 10, 32 << 10, 0,
        "It then shares out each slice that has this many.")

/* Its level search. */
PG_TUNE(levels_second_beam, 32, 0, 2,
        "Beams of this width, and then wider ones, lower the limit as the search goes on.")
PG_TUNE(levels_beam_delay, 64, 64, 1,
        "Such a beam waits until the search has done this many times its work.")
PG_TUNE(levels_keep_every, 8, 8, 3, "One level in this many is kept, for reading the string back.")
PG_TUNE(levels_kept_per_source, 8, 8, 8,
        "Every level is kept up to this many positions for each source that one of them can have.")
PG_TUNE(levels_all_kept_states, 1 << 20, 0, 8,
        "Not every level is kept once the search has this many positions.")
PG_TUNE(levels_thread_pairs, 1 << 22, 1 << 22, 0,
        "The level search uses threads only if the space has this many positions.")
PG_TUNE(levels_thread_states, 1 << 17, 1 << 17, 0, "It starts them once it has met this many.")
PG_TUNE(levels_thread_level, 256, 256, 0, "It then shares out each level that has this many.")

/* Its beams, and its search for near-shortest strings. */
PG_TUNE(first_beam, 8, 8, 2,
        "The band sweep and the level search get their first limit from a beam this wide.")
PG_TUNE(beam_reach, 8, 8, 8,
        "That beam has lost its way after about this many times the lower bound.")
PG_TUNE(beam_recent_levels, 128, 128, 128,
        "A beam has room for the fingerprints of this many levels.")
PG_TUNE(beam_ring, 1024, 1024, 4,
        "A beam keeps the links of this many levels, and settles the keys before them.")
PG_TUNE(turns_to_go_home, 4, 0, 4,
        "A first string sends the walkers home one by one, each about this many times.")
PG_TUNE(near_first_beam, 4, 4, 4, "The first beams for a near-shortest string have this width.")
PG_TUNE(near_styles, 1, 0, 1, "Every second one of those tries another way to rank positions.")
PG_TUNE(near_round_work, 1 << 19, 1 << 19, 1 << 19,
        "Each thread does at most this much work in a round of those beams.")
PG_TUNE(near_thread_work, 1 << 15, 1 << 15, 0, "A round uses threads if each has this much to do.")
PG_TUNE(race_beam_bytes, 1 << 30, 1 << 30, 1 << 30,
        "The beams have at most this much memory while the exact search runs.")
PG_TUNE(race_first_turn_us, 500, 500, 500,
        "A change of turn empties the caches, so a turn lasts this many microseconds at least.")
PG_TUNE(race_longest_turn_us, 50000, 50000, 50000, "Turns grow to this many microseconds.")

/* The choice between the solvers, and the solver for crowds. */
PG_TUNE(crowd_method, 0, 0, 0,
        "If not 0, search any puzzle as sets, and with that method alone if it takes the puzzle.")
