#include "engines.h"
pg_result pg_sweep(pg_budget *b, const pg_puzzle *p, const pg_board *boards, pg_moves *m) {
    (void)b, (void)p, (void)boards, (void)m;
    return PG_DECLINED;
}
pg_result pg_levels(pg_budget *b, const pg_space *s, pg_moves *m) {
    return pg_guided(b, s, UINT64_MAX, m);
}
