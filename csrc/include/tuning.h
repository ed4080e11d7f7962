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
PG_TUNE(meeting_try_divisor, 512, 512, 512,
        "For two who must meet, the guided search first tries all positions over this.")
PG_TUNE(queue_first_to_meet, 1, 0, 1,
        "Where bounds fail, walkers who must meet try the flat queue before the guided search.")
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
PG_TUNE(line_pairs_per_cell, 32, 0, 32,
        "For meeting, all pairs of rows and of columns are measured if they are this few a cell.")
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
PG_TUNE(band_guess_divisor, 3, UINT32_MAX, 3,
        "It declines at once if the detour of each penguin, over this, is more slices than that.")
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
PG_TUNE(cut_kept_percent, 60, 0, 100,
        "Dead ends are cut short if that leaves no more than this share of the positions.")
PG_TUNE(cut_depth, 5, 5, 1, "Each of them keeps this many states at first.")
PG_TUNE(cut_deeper_keys, 1024, 1024, 1024,
        "It keeps one more if the string is longer than this, and again for each doubling.")
PG_TUNE(supersequence_percent, 5, 101, 0,
        "The common supersequence is used if it passes the longer way by this share of the other.")
PG_TUNE(supersequence_most_work, UINT32_MAX, UINT32_MAX, UINT32_MAX,
        "It is not measured if that takes more operations on words than this.")
PG_TUNE(supersequence_entries_per_key, 32, 32, 1,
        "Its table has up to this many entries for each key of the two ways.")
PG_TUNE(straying_gap_divisor, 256, 0, 256,
        "Straying is added to it unless a string is within its length over this.")
PG_TUNE(straying_strip_rows, 2048, 2048, 5, "That is measured in strips of this many rows.")
PG_TUNE(levels_second_beam, 32, 0, 2,
        "Beams of this width, and then wider ones, lower the limit as the search goes on.")
PG_TUNE(levels_beam_divisor, 256, 256, 256,
        "With the supersequence, the first has a quarter of that width, plus the keys over this.")
PG_TUNE(levels_beam_delay, 64, 64, 1,
        "Such a beam waits until the search has done this many times its work.")
PG_TUNE(levels_keep_every, 8, 8, 3, "One level in this many is kept, for reading the string back.")
PG_TUNE(levels_few_pairs, 1 << 26, 0, 64,
        "Twice as many are kept if the space has fewer positions than this.")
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
PG_TUNE(near_supersequence_work, 64, 0, 1 << 20,
        "They measure the supersequence if that takes this much work for each position so far.")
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
PG_TUNE(hand_back, 1, 0, 1, "A crowd of up to three independent walkers is not searched as sets.")
PG_TUNE(choice_fewest_alike, 7, UINT64_MAX, 7,
        "So many single walkers, or one fewer to meet, go to the sets if a flock has two or more.")
PG_TUNE(choice_alike_cells, 6000, 0, 6000, "Their flocks may have up to this many cells in all.")
PG_TUNE(choice_fewest_mazes, 9, UINT64_MAX, 9, "So many walkers in different mazes go to the sets.")
PG_TUNE(choice_maze_cells, 160, 0, 160, "Each of those mazes may have up to this many cells.")
PG_TUNE(choice_tiny_size, 5200, 0, 0,
        "They do not go if their number, times the square of a maze's cells, is only this much.")
PG_TUNE(choice_try_work, 150, 0, 4,
        "The solver for a few tries first, with this much work for each cell of the flocks.")

/* Its space and its bounds. */
PG_TUNE(tilt, 1, 0, 0, "Solid walkers who all head one way are moved in one pass.")
PG_TUNE(set_list_ratio, 4, 1 << 20, 0,
        "A set is stored as a list if its bits would take this many times the words.")
PG_TUNE(crowd_pair_most_states, 6000, 0, 6000,
        "The distances of pairs are measured in graphs of up to this many states.")
PG_TUNE(crowd_pair_most_unsolved_states, 1 << 15, 0, 1 << 15,
        "While one flock has no string they are measured in up to this many, to see if it can.")
PG_TUNE(
    crowd_pair_wait_percent, 12, 0, 0,
    "They wait until the searches that use them have done this share of the work that they take.")
PG_TUNE(count_most_pair_work, 1 << 24, 1 << 24, 1 << 24,
        "A count of shortest strings has those distances if they take less work than this.")
PG_TUNE(meeting_walkers, 4, 0, 4, "The bound for a meeting measures the ways of this many walkers.")
PG_TUNE(axes_most_flocks, 8, 0, 8,
        "The keys of each axis are counted apart for up to this many flocks.")

/* Its scheduler. */
PG_TUNE(crowd_shortest_turn, 1 << 15, 1 << 15, 1,
        "An exact method's turn is this much work, and an eighth of what it has done.")
PG_TUNE(crowd_longest_turn, 1 << 24, 1 << 24, 1, "A turn is no more work than this.")
PG_TUNE(crowd_largest_share, 64, 8, 64,
        "A method gets up to this much work for each 8 that the bounded queue does.")
PG_TUNE(crowd_near_percent, 13, 0, 13,
        "An exact search gives this share to the near one, to have a string if it is cut short.")
PG_TUNE(crowd_near_delay, 1 << 12, 0, 1 << 12, "It waits until this much work is due to it.")
PG_TUNE(crowd_first_proof_work, 1 << 24, 0, 1 << 24,
        "For a near answer, the exact methods get half the work until they have done this much.")

/* Its exact methods. */
PG_TUNE(set_queue_least_growth, 2, 0, 2,
        "The bounded queue's limit rises faster if the sets have not grown this many times.")
PG_TUNE(set_queue_most_growth, 5, 5, 5, "It rises slower if they have grown more than this.")
PG_TUNE(both_ways_most_states, 4096, 0, 4096,
        "The search from both ends takes graphs of up to this many states.")
PG_TUNE(both_ways_most_flocks, 8, 8, 8, "It is chosen for up to this many flocks.")
PG_TUNE(both_ways_even_walkers, 16, UINT64_MAX, 16,
        "It gets as much work as the bounded queue with this many walkers, and more with more.")
PG_TUNE(both_ways_beam_percent, 25, 0, 400,
        "Its beam gets this share of its work so far, each time that has doubled.")
PG_TUNE(both_ways_narrowest_beam, 16, 16, 1, "It does without a beam that is narrower than this.")
PG_TUNE(sieve_percent, 600, 0, 1 << 16,
        "It sieves once that would cost no more than this share of its work so far.")
PG_TUNE(sieve_most_depth_per_key, 32, UINT64_MAX, 32,
        "It does not if it has over this many levels for each key that is left.")
PG_TUNE(sieve_most_sets, 1 << 26, 1 << 26, 24, "The sieve joins up to this many sets at a time.")
PG_TUNE(transpose_fewest_sets, 16, UINT64_MAX, 2,
        "A key is pressed on columns if there are this many sets, and otherwise set by set.")
PG_TUNE(join_fewest_sets, 32, UINT64_MAX, 2,
        "A join walks a trie if both families have this many sets, and otherwise tries all pairs.")
PG_TUNE(join_unsplit_parts, 3, UINT64_MAX, 1,
        "A branch of that trie is split no further if it has only this many parts.")
PG_TUNE(join_unsorted_wholes, 48, UINT64_MAX, 1,
        "The wholes of a join are sorted down to runs of this many.")
PG_TUNE(ida_fewest_flocks, 5, UINT64_MAX, 5, "IDA* is chosen for this many flocks or more.")
PG_TUNE(ida_most_flock_states, 128, 128, 128, "They may have this many states each, on average.")
PG_TUNE(ida_table_percent, 6, 0, 6,
        "It remembers the sets of one more key while they take only this share of its work.")
PG_TUNE(ida_search_percent, 150, 150, 150,
        "After choosing a pattern, it searches for this share of the work which that took.")
PG_TUNE(crowd_pattern_first_size, 1 << 12, 1 << 12, 64,
        "Its first pattern database has up to this many positions.")
PG_TUNE(crowd_pattern_work_per_entry, 400, UINT64_MAX, 400,
        "Later ones have one more for each so much of its work.")
PG_TUNE(crowd_pattern_largest_size, 1 << 22, 1 << 22, 64, "None has more positions than this.")

/* Its search for near-shortest strings. */
PG_TUNE(greedy_first_pairs, 1 << 12, 0, 1 << 12,
        "The first greedy string may meet this many positions for each pair that it merges.")
PG_TUNE(greedy_fewest_legs, 16, 0, 16,
        "One walker chases another for at least this many legs that bring it no nearer.")
PG_TUNE(wander_percent, 50, 0, 50,
        "While there is no string, random keys get this share of the work.")
PG_TUNE(shortcut_percent, 25, 0, 25,
        "Shortcuts get this share of it, where a stretch cannot keep the keys after it.")
PG_TUNE(slider_detour, 2, 0, 2,
        "A slider who needs a blocker is ranked as this many times as far as any who needs none.")
PG_TUNE(crowd_near_first_work, 1 << 14, 1 << 14, 1 << 14,
        "An attempt gets at least this much work.")
PG_TUNE(crowd_near_beam_divisor, 8, 8, 8, "A beam gets all the work so far, over this.")
PG_TUNE(crowd_near_thread_work, 1 << 17, 1 << 17, 0,
        "A round uses threads if each attempt gets this much.")
PG_TUNE(crowd_near_widest_beam, 1 << 20, 1 << 20, 1 << 20, "No beam keeps more sets than this.")
PG_TUNE(crowd_near_most_recent, 1 << 22, 1 << 22, 1 << 22, "Nor more fingerprints than this.")
PG_TUNE(crowd_near_large_work, 1 << 30, 1 << 30, 1 << 30,
        "A round is hopeless if it lacks memory, or leaves nearly all of so much work unused.")
PG_TUNE(crowd_near_hopeless_rounds, 16, 16, 16, "The near search ends after this many of those.")
PG_TUNE(crowd_near_most_power, 16, 16, 16, "Distances are raised to no higher power than this.")
PG_TUNE(crowd_near_most_stride, 64, 1, 64, "A step of a beam repeats its key up to this often.")
PG_TUNE(crowd_near_by_pairs, 1, 0, 1, "Some beams rank a set by the distances of its pairs.")
PG_TUNE(crowd_near_furthest_weight, 50, 0, 50,
        "There the furthest pair counts this many times as much as each walker's furthest.")
PG_TUNE(crowd_near_from_the_end, 1, 0, 1, "Some beams search backward from the finish.")
PG_TUNE(back_beam_drift, 4, 0, 4,
        "They weigh a state by the walkers who stand on it after this many random keys.")
PG_TUNE(back_beam_place_bits, 1 << 22, 1 << 22, 16,
        "However narrow, they try as many places to meet as have sets of this many bits in all.")
PG_TUNE(wide_beam_sets, 1024, 0, 16, "For a reset word, a backward beam this wide is tried early.")
PG_TUNE(wide_beam_haste, 128, 128, 128, "It may cost this many times all the work so far.")
PG_TUNE(wide_beam_most_work, 1 << 28, 1 << 28, 1 << 28,
        "It is narrower if it would cost more than this.")
PG_TUNE(far_meeting_percent, 33, 0, 33,
        "This share of the beams for a whole string tries another place to meet.")
PG_TUNE(stretch_percent, 67, 0, 67, "Stretches get this share of the work of the beams.")
PG_TUNE(stretch_fewest_keys, 4, 4, 4, "A stretch has at least this many keys.")
PG_TUNE(edit_fewest_flocks, 8, UINT64_MAX, 1, "Edits are tried on this many flocks or more.")
PG_TUNE(edit_most_masks, 1 << 16, 1 << 16, 1 << 16,
        "The cells of a maze times the keys of the string may then be this many.")
PG_TUNE(edit_after_beams, 8, 8, 0, "Edits wait for this many beams.")
PG_TUNE(edit_percent, 12, 12, 12,
        "They get this share of the work, or all but this while the best string is theirs.")
PG_TUNE(edit_seated_at_once, 16, 1, 16, "Up to this many walkers who miss are taken on at a time.")
PG_TUNE(edit_fading_steps, 300, UINT64_MAX, 300,
        "The walkers' weights fade by a quarter after each so many edits.")
