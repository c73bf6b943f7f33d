/* Trains the weights of `sharp` (battleship/strategies/sharp_player.py), by policy gradient.

   Usage: sharpen GAMES SEED. Prints the weights as JSON, and its progress on standard error.
          sharpen GAMES SEED WEIGHTS. Leaves these weights as they are, and prints their mean shots.

   The idea. Let the player choose among its top squares at random. After a game, move each weight
   so that the shots which turned out well become likelier, and the others less likely. On average
   that is a step downhill in the expected number of misses.

   One game says little, since most of it is luck, so a second network helps. This critic forecasts
   the misses still to come, and a shot turned out well if the rest of the game beat the forecast.
   The critic also puts a price on each shot's luck, which is taken away: see `surprise`.

   Start at `play`. The parts before it are the game, the count, the maps and the choice of a shot.
   Sums are in floating point, so another compiler or processor gives other weights. */
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOR(i, n) for (int i = 0; i < (n); i++)
#define CLEAR(x) memset(&(x), 0, sizeof(x))
#define BIT(square) ((Mask)1 << (square))

/* A map has a spare column, so that a step sideways never wraps, and PAD is room to step off it. */
enum { ROW = 11, N = 112, PAD = 48 };
enum { SHIPS = 5, SHIP_SQUARES = 17, PLACES = 180, SHOTS = 100, BATCH = 32 };
/* The inputs and hidden units of the player, and then of the critic. */
enum { FEATURES = 24, UNITS = 16, CLUES = 48, CRITIC_UNITS = 32 };
/* Where each kind of map begins among the features, as in `features` in sharp_player.py. */
enum { LEAD, LEAD_OF_TWO, HUNTS, SHORTEST = 6, BESIDE_LEAD, BESIDE_HUNT, AUCTIONS };
enum { PATTERNS = 15, OVERALL = 19 };
/* And each kind of clue. */
enum { AFLOAT_CLUES, AUCTION_CLUES = 4, PATTERN_CLUES = 10, LENGTH_CLUES = 14, OTHER_CLUES = 38 };

typedef unsigned __int128 Mask; /* a set of squares, with a bit for each */
typedef float Map[N];           /* a number for each square */
typedef Map Bows[2];            /* a weight for each placement of one length, across and down */

typedef struct {
    Mask mask;
    int bow, down;
} Place;

typedef struct {
    float hidden[UNITS][FEATURES], out[UNITS], direct[FEATURES];
} Player;

/* Every weight: the player's, and then the critic's. Learning treats them as one array. */
typedef struct {
    Player player;
    float hidden[CRITIC_UNITS][CLUES], out[CRITIC_UNITS];
    float price[2 * SHIPS][CRITIC_UNITS]; /* of luck with each ship: unhit, and then wounded */
} Net;
enum { WEIGHTS = sizeof(Net) / sizeof(float), PLAYER_WEIGHTS = sizeof(Player) / sizeof(float) };

/* What must be remembered of a shot, to learn from it when the game is over. */
typedef struct {
    float log_chance; /* of choosing this square */
    Player slope;     /* of log_chance, along each of the player's weights */
    float clue[CLUES], unit[CRITIC_UNITS], forecast;
    float surprise[2 * SHIPS], luck;
    float misses; /* 1 or 0 */
} Turn;

static const int LENGTH[SHIPS] = {5, 4, 3, 3, 2}, STEP[2] = {1, ROW};
static const float MEMORY = .97; /* a shot's share in the blame for the next one */
static const float SCALE = 5;    /* misses, for each unit of the critic's output */
static float keenness = 25;      /* how strongly the player prefers a higher score */
static Net net, gradient;
static uint64_t seed;

/* These are fixed by `set_up`. */
static Place all[SHIPS][PLACES];
static int places[SHIPS];
static Map board, diagonals[4][6]; /* 1 on the board; 1 on a class of diagonals, by spacing */

/* The game under way. A ship's possible places are `struck` if through a hit, or else `clear`. */
static Mask fired, hits, fleet[SHIPS];
static Map unfired;
static bool afloat[SHIPS];
static Place struck[SHIPS][PLACES];
static int struck_count[SHIPS];
static Bows clear[SHIPS];

/* ---- Arithmetic ---- */

/* A random number from 0 to 1, by SplitMix64. */
static double uniform(void) {
    seed += 0x9e3779b97f4a7c15;
    uint64_t z = seed;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return ((z ^ (z >> 31)) >> 11) * 0x1p-53;
}

static float dot(const float *a, const float *b, int n) {
    float total = 0;
    FOR(i, n) total += a[i] * b[i];
    return total;
}

static float sum(const Map a) {
    float total = 0;
    FOR(i, N) total += a[i];
    return total;
}

/* The greatest value, but never 0, so that it can be divided by. */
static float top(const Map a) {
    float greatest = 1e-12;
    FOR(i, N) greatest = fmaxf(greatest, a[i]);
    return greatest;
}

/* The same map, with its greatest value brought to 1. */
static void scale(Map to, const Map a) {
    float factor = 1 / top(a);
    FOR(i, N) to[i] = a[i] * factor;
}

/* For each square, the total of its four neighbours. */
static void beside(Map to, const Map a) {
    float padded[N + 2 * PAD] = {0};
    float *p = memcpy(padded + PAD, a, sizeof(Map));
    FOR(i, N) to[i] = p[i - 1] + p[i + 1] + p[i - ROW] + p[i + ROW];
}

/* `spread`, for the placements that lie one way. */
static inline __attribute__((always_inline))
void spread_line(float *restrict to, const Map weight, const float *bids, int length, int step) {
    float share[PAD + N];
    FOR(i, PAD) share[i] = 0;
    if (bids) {
        FOR(i, N) {
            float bid = 1e-9;
            FOR(k, length) bid += bids[i + k * step];
            share[PAD + i] = weight[i] / bid;
        }
    } else {
        FOR(i, N) share[PAD + i] = weight[i];
    }
    FOR(i, N) {
        float over = 0;
        FOR(k, length) over += share[PAD + i - k * step];
        to[i] += over;
    }
}

/* Add each placement's weight to its squares; first, if there are `bids`, divide it by theirs.
   Each length has its own case, since the compiler vectorises only loops of a known length. */
static void spread(Map to, Bows weight, const float *bids, int length) {
#define CASE(n)                                   \
    case n:                                       \
        spread_line(to, weight[0], bids, n, 1);   \
        spread_line(to, weight[1], bids, n, ROW); \
        break;
    switch (length) {
        CASE(2)
        CASE(3)
        CASE(4)
        CASE(5)
    }
}

/* ---- The game ---- */

static Place place_at(int bow, int down, int length) {
    Place place = {0, bow, down};
    FOR(k, length) place.mask |= BIT(bow + k * STEP[down]);
    return place;
}

/* Start a game. One clash spoils the whole throw, which keeps the deal fair. */
static void deal(void) {
    bool clash;
    do {
        Mask used = 0;
        clash = false;
        FOR(s, SHIPS) {
            fleet[s] = all[s][(int)(uniform() * places[s])].mask;
            if (used & fleet[s]) clash = true;
            used |= fleet[s];
        }
    } while (clash);
    fired = hits = 0;
    memcpy(unfired, board, sizeof board);
    FOR(s, SHIPS) {
        afloat[s] = true;
        struck_count[s] = 0;
        FOR(i, places[s]) clear[s][all[s][i].down][all[s][i].bow] = 1;
    }
}

/* Keep the places of ship s that agree with an answer. `sunk` is the ship that sank, or -1. */
static void hear(int s, int square, bool hit, int sunk) {
    FOR(down, 2) FOR(k, LENGTH[s]) { /* no place over the square is clear any longer */
        int bow = square - k * STEP[down];
        if (bow < 0 || !clear[s][down][bow]) continue;
        clear[s][down][bow] = 0;
        if (hit) struck[s][struck_count[s]++] = place_at(bow, down, LENGTH[s]);
    }
    int kept = 0;
    FOR(i, struck_count[s]) {
        bool over = struck[s][i].mask & BIT(square);
        bool all_hit = !(struck[s][i].mask & ~hits);
        bool only_wounded = hit && sunk < 0 && !all_hit;
        bool agrees = s == sunk ? over && all_hit : !over || only_wounded;
        if (agrees) struck[s][kept++] = struck[s][i];
    }
    struck_count[s] = kept;
    if (s == sunk) {
        afloat[s] = false;
        CLEAR(clear[s]);
    }
}

/* Fire, and take in the answer. True if it hit. */
static bool fire(int square) {
    bool hit = false;
    int sunk = -1;
    FOR(s, SHIPS) if (fleet[s] & BIT(square)) {
        hit = true;
        hits |= BIT(square);
        if (!(fleet[s] & ~hits)) sunk = s;
    }
    unfired[square] = 0;
    fired |= BIT(square);
    FOR(s, SHIPS) if (afloat[s]) hear(s, square, hit, sunk);
    return hit;
}

/* ---- The count: see `placement_chances` in sharp_player.py ---- */

/* A group is a ship's places through the same hits. Group 0 has none. */
static struct {
    Mask hits;
    float size; /* how many places it has */
    float ways; /* how many fleets use one of them */
} group[SHIPS][PLACES + 1];
static int groups[SHIPS], group_of[SHIPS][PLACES];

/* Give the hits that are `left` to the ships not yet `used` (a bit for each), in every way.
   The used ships can lie in so many `ways`. Returns the fleets, and credits them to their groups. */
static float share_out(Mask left, int used, float ways) {
    if (!left) { /* the other ships are unhit */
        FOR(s, SHIPS) if (!(used >> s & 1)) ways *= group[s][0].size;
        FOR(s, SHIPS) if (!(used >> s & 1)) group[s][0].ways += ways;
        return ways;
    }
    Mask first = left & -left; /* some ship must own this hit */
    float total = 0;
    FOR(s, SHIPS) {
        if (used >> s & 1) continue;
        FOR(g, groups[s]) {
            Mask mine = group[s][g].hits;
            if (!(mine & first) || (mine & ~left)) continue;
            float more = share_out(left ^ mine, used | 1 << s, ways * group[s][g].size);
            group[s][g].ways += more;
            total += more;
        }
    }
    return total;
}

/* Sort the places into groups, and count the fleets. */
static float count_ways(void) {
    FOR(s, SHIPS) {
        groups[s] = 1;
        CLEAR(group[s][0]);
        group[s][0].size = sum(clear[s][0]) + sum(clear[s][1]);
        FOR(i, struck_count[s]) {
            Mask crossed = struck[s][i].mask & hits;
            int g = 1;
            while (g < groups[s] && group[s][g].hits != crossed) g++;
            if (g == groups[s]) {
                groups[s]++;
                CLEAR(group[s][g]);
                group[s][g].hits = crossed;
            }
            group_of[s][i] = g;
            group[s][g].size++;
        }
    }
    return share_out(hits, 0, 1);
}

/* ---- The player's maps (`f`, for features) and the critic's clues ---- */

/* What is known of the unhit ships. Each array has an entry for each length. */
typedef struct {
    float expected[6]; /* how many are unhit, on average over the fleets that fit */
    float truly[6];    /* how many really are, which the critic alone is told */
    float room[6];     /* the places left to one */
    Bows chance[6];    /* of each of those places */
    Map hunts[6];      /* of each square */
    int shortest;      /* the least length that may be unhit, or 0 */
} Unhit;

/* From the count: where wounded ships may lie, and where unhit ones may. */
static void find_chances(Map *f, Unhit *unhit) {
    float total = count_ways();
    FOR(s, SHIPS) if (afloat[s]) {
        int n = LENGTH[s];
        FOR(i, struck_count[s]) FOR(j, n) {
            int g = group_of[s][i];
            int square = struck[s][i].bow + j * STEP[struck[s][i].down];
            if (!unfired[square]) continue;
            float chance = group[s][g].ways / group[s][g].size / total;
            f[LEAD][square] += chance;
            if (n == 2) f[LEAD_OF_TWO][square] += chance;
        }
        if (!(fleet[s] & hits)) unhit->truly[n]++;
        if (!group[s][0].ways) continue;
        float chance = group[s][0].ways / total;
        unhit->expected[n] += chance;
        unhit->room[n] = group[s][0].size;
        unhit->shortest = n; /* since the ships come longest first */
        float each = chance / unhit->room[n];
        FOR(down, 2) FOR(i, N) unhit->chance[n][down][i] += each * clear[s][down][i];
    }
    for (int n = 2; n <= 5; n++) {
        if (unhit->expected[n]) spread(unhit->hunts[n], unhit->chance[n], NULL, n);
    }
}

/* Three rounds of `auction`, for the ships up to one length. Each gives a map and a clue. */
static void auction(Map *rounds, float *clue, Unhit *unhit, int longest, const Map opening) {
    FOR(round, 3) {
        const float *strength = round ? rounds[round - 1] : opening;
        float bids[N + PAD] = {0};
        FOR(i, N) bids[i] = strength[i] * strength[i];
        Map won = {0};
        for (int n = unhit->shortest; n <= longest; n++) {
            if (unhit->expected[n]) spread(won, unhit->chance[n], bids, n);
        }
        FOR(i, N) won[i] *= bids[i];
        scale(rounds[round], won);
        clue[round] = sum(won) / sqrtf(dot(won, won, N) + 1e-12) / 4; /* how thinly it is spread */
    }
}

/* The two maps of `pattern` for one length, and two clues to how good the best pattern is. */
static void pattern(Map *maps, float *clue, Unhit *unhit, int n) {
    Map squared, fit = {0};
    FOR(i, N) squared[i] = unhit->hunts[n][i] * unhit->hunts[n][i];
    FOR(k, 2 * n) {
        float of_class = dot(squared, diagonals[n][k], N);
        FOR(i, N) fit[i] = fmaxf(fit[i], of_class * diagonals[n][k][i]);
    }
    float best = top(fit);
    FOR(i, N) {
        maps[0][i] = 4 * (fit[i] / best - 1);
        maps[1][i] = fit[i] / best > .9999f ? 1 : 0;
    }
    clue[0] = unhit->truly[n] * unhit->expected[n] * unhit->expected[n] / best / 20;
    clue[2] = unhit->truly[n] * (best * n / (sum(squared) + 1e-12) - 1) * 4;
}

/* The rest of the clues: rough measures of the work that is left, each scaled to be near 1. */
static void add_clues(float *clue, Map *f, Unhit *unhit, float best_lead, float best_hunt) {
    FOR(s, SHIPS) if (afloat[s]) clue[AFLOAT_CLUES + LENGTH[s] - 2]++;
    for (int n = 2; n <= 5; n++) {
        float ships = unhit->truly[n];
        float of_length[] = {
            ships,
            ships > 0 ? 1 : 0,
            unhit->expected[n],
            ships * unhit->room[n] / 100,
            ships * sqrtf(unhit->room[n]) / 10,
            ships * unhit->expected[n] / top(unhit->hunts[n]) / 30,
        };
        memcpy(clue + LENGTH_CLUES + 6 * (n - 2), of_length, sizeof of_length);
    }
    float others[] = {
        best_lead,
        sum(f[LEAD]) / 3,
        dot(f[LEAD], f[LEAD], N),
        best_lead > 1e-6 ? 1 : 0,
        best_hunt * 3,
        sum(unfired) / 100,
        dot(f[LEAD], f[SHORTEST], N) / 2, /* how far finishing a ship will help the hunt */
        dot(f[LEAD], f[AUCTIONS + 2], N) / 2,
        dot(f[LEAD], f[PATTERNS + 1], N) / 2,
        1,
    };
    memcpy(clue + OTHER_CLUES, others, sizeof others);
}

/* Fill in the player's maps and the critic's clues, which must all start at 0. */
static void look(Map *f, float *clue) {
    Unhit unhit = {0};
    find_chances(f, &unhit);
    Map hunt = {0};
    FOR(k, 4) FOR(i, N) hunt[i] += unhit.hunts[2 + k][i];
    float best_hunt = top(hunt), best_lead = top(f[LEAD]);
    scale(hunt, hunt);
    FOR(k, 4) FOR(i, N) f[HUNTS + k][i] = unhit.hunts[2 + k][i] / best_hunt;
    scale(f[SHORTEST], unhit.hunts[unhit.shortest]);
    beside(f[BESIDE_LEAD], f[LEAD]);
    beside(f[BESIDE_HUNT], hunt);
    FOR(i, N) f[BESIDE_HUNT][i] /= 4;
    if (unhit.shortest) {
        Map opening;
        FOR(i, N) opening[i] = f[SHORTEST][i] + hunt[i];
        auction(f + AUCTIONS, clue + AUCTION_CLUES, &unhit, unhit.shortest, opening);
        auction(f + AUCTIONS + 3, clue + AUCTION_CLUES + 3, &unhit, 5, opening);
    }
    if (unhit.expected[2]) pattern(f + PATTERNS, clue + PATTERN_CLUES, &unhit, 2);
    if (unhit.expected[3]) pattern(f + PATTERNS + 2, clue + PATTERN_CLUES + 1, &unhit, 3);
    float ships = unhit.expected[2] + unhit.expected[3] + unhit.expected[4] + unhit.expected[5];
    float room = unhit.room[unhit.shortest];
    float overall[] = {best_lead, unhit.expected[2], ships / 4, room / 100, 1};
    FOR(k, 5) FOR(i, N) f[OVERALL + k][i] = overall[k];
    add_clues(clue, f, &unhit, best_lead, best_hunt);
}

/* ---- Choosing a shot ---- */

/* The weighted sum of the maps at one square. */
static inline float weigh(const float *weights, Map *f, int square) {
    float total = 0;
#pragma GCC unroll 24
    FOR(k, FEATURES) total += weights[k] * f[k][square];
    return total;
}

/* Draw a shot, a higher score being likelier, and note how each weight would favour it. */
static int choose(Map *f, Turn *turn) {
    Player *player = &net.player;
    Map unit[UNITS], score;
    FOR(i, N) score[i] = weigh(player->direct, f, i);
    FOR(j, UNITS) FOR(i, N) {
        unit[j][i] = fmaxf(weigh(player->hidden[j], f, i), 0);
        score[i] += player->out[j] * unit[j][i];
    }
    float highest = -1e9;
    FOR(i, N) {
        score[i] -= unfired[i] ? 0 : 1000;
        highest = fmaxf(highest, score[i]);
    }

    /* A square's odds are e to the power of keenness * score. Below e^-6 of the best, it is out. */
    int candidate[N], candidates = 0;
    FOR(i, N) if (keenness * (highest - score[i]) < 6) candidate[candidates++] = i;
    float odds[N], total = 0;
    FOR(c, candidates) {
        odds[c] = expf(keenness * (score[candidate[c]] - highest));
        total += odds[c];
    }
    float ticket = uniform() * total;
    int pick = 0;
    while (pick < candidates - 1 && ticket >= odds[pick]) {
        ticket -= odds[pick];
        pick++;
    }
    turn->log_chance = logf(odds[pick] / total);
    if (candidates == 1) return candidate[pick]; /* no choice, so nothing to learn */

    /* The pick gets likelier as its own score rises, and as each score falls, by that one's chance. */
    FOR(c, candidates) {
        int square = candidate[c];
        float pull = (c == pick ? 1 : 0) - odds[c] / total;
        float pulled[FEATURES];
        FOR(k, FEATURES) {
            pulled[k] = pull * f[k][square];
            turn->slope.direct[k] += pulled[k];
        }
        FOR(j, UNITS) if (unit[j][square] > 0) {
            turn->slope.out[j] += pull * unit[j][square];
            FOR(k, FEATURES) turn->slope.hidden[j][k] += player->out[j] * pulled[k];
        }
    }
    return candidate[pick];
}

/* ---- Learning ---- */

/* Whether this ship is on the square, less the exact chance of that given the answers and where
   the other four truly lie. It averages zero, so taking any multiple away leaves the mean alone. */
static float surprise(int s, int square) {
    Mask mine = fleet[s] & hits;
    Mask closed = fired & ~mine;
    FOR(other, SHIPS) if (other != s) closed |= fleet[other];
    const Place *options = mine ? struck[s] : all[s];
    int count = mine ? struck_count[s] : places[s];
    int open = 0, over = 0;
    FOR(i, count) {
        bool fits = (options[i].mask & (closed | mine)) == mine; /* all its hits, and none closed */
        bool covers = options[i].mask & BIT(square);
        open += fits;
        over += fits & covers;
    }
    return (fleet[s] & BIT(square) ? 1 : 0) - over / (float)open;
}

/* The critic's forecast of the misses to come, and its price for the luck of this shot. */
static void criticise(Turn *turn, int square) {
    FOR(j, CRITIC_UNITS) turn->unit[j] = fmaxf(dot(net.hidden[j], turn->clue, CLUES), 0);
    turn->forecast = SCALE * dot(net.out, turn->unit, CRITIC_UNITS);
    FOR(s, SHIPS) if (afloat[s]) {
        int k = fleet[s] & hits ? SHIPS + s : s;
        turn->surprise[k] = surprise(s, square);
        turn->luck += SCALE * dot(net.price[k], turn->unit, CRITIC_UNITS) * turn->surprise[k];
    }
}

/* Add one shot to the gradient. Its `error` is how much worse it did than forecast, luck apart,
   and its `regret` adds the later errors, fading. `curiosity` rewards unlikely shots a little. */
static void learn(const Turn *turn, float error, float regret, float curiosity) {
    float *player = (float *)&gradient.player;
    const float *slope = (const float *)&turn->slope;
    float blame = regret + curiosity * turn->log_chance;
    FOR(k, PLAYER_WEIGHTS) player[k] += blame * slope[k];

    /* The critic moves its forecast to shrink the regret, and its prices to shrink the error. */
    FOR(j, CRITIC_UNITS) if (turn->unit[j] > 0) {
        float through_unit = regret * net.out[j];
        gradient.out[j] -= regret * turn->unit[j];
        FOR(k, 2 * SHIPS) {
            through_unit += 3 * error * turn->surprise[k] * net.price[k][j];
            gradient.price[k][j] -= error * turn->surprise[k] * turn->unit[j];
        }
        FOR(k, CLUES) gradient.hidden[j][k] -= through_unit * turn->clue[k];
    }
}

/* Play a game, and add to the gradient. Returns its shots, less their luck. */
static float play(float curiosity) {
    static Turn turns[SHOTS];
    int shots = 0, hits_left = SHIP_SQUARES;
    deal();
    while (hits_left) {
        Turn *turn = &turns[shots++];
        CLEAR(*turn);
        Map f[FEATURES] = {0};
        look(f, turn->clue);
        int square = choose(f, turn);
        criticise(turn, square);
        if (fire(square)) {
            hits_left--;
        } else {
            turn->misses = 1;
        }
    }
    float regret = 0, next_forecast = 0, luck = 0;
    for (int i = shots - 1; i >= 0; i--) { /* backward, as a shot is judged by what followed */
        Turn *turn = &turns[i];
        float error = turn->misses + next_forecast - turn->forecast - turn->luck;
        regret = error + MEMORY * regret;
        learn(turn, error, regret, curiosity);
        next_forecast = turn->forecast;
        luck += turn->luck;
    }
    return shots - luck;
}

/* Move each weight against its gradient, by Adam's rule: a running mean of its slope, over the
   root of a running mean of its square. The pace slows toward the end, when `done` is 1. */
static void descend(int step, float done, bool player_learns) {
    static float mean[WEIGHTS], square[WEIGHTS];
    float *weight = (float *)&net, *slope = (float *)&gradient;
    float pace = fminf(1, 1.5 * (1 - done) + .01);
    float warm = 1 - powf(.999, step); /* makes up for the squares' start at 0 */
    float player_rate = player_learns ? .007 : 0;
    FOR(k, WEIGHTS) {
        float rate = k < PLAYER_WEIGHTS ? player_rate : .003;
        mean[k] += .1 * (slope[k] - mean[k]);
        square[k] += .001 * (slope[k] * slope[k] - square[k]);
        weight[k] -= pace * rate * mean[k] / (sqrtf(square[k] / warm) + 1e-6);
    }
}

/* ---- The program ---- */

/* List the placements, and start from random weights and a player that is roughly `best`. */
static void set_up(void) {
    FOR(row, 10) FOR(column, 10) {
        int square = row * ROW + column;
        board[square] = 1;
        for (int n = 2; n <= 3; n++) {
            diagonals[n][(row + column) % n][square] = 1;
            diagonals[n][n + (row - column + 12) % n][square] = 1;
        }
        FOR(s, SHIPS) FOR(down, 2) {
            bool fits = (down ? row : column) + LENGTH[s] <= 10;
            if (fits) all[s][places[s]++] = place_at(square, down, LENGTH[s]);
        }
    }
    FOR(k, WEIGHTS) ((float *)&net)[k] = (uniform() - .5) * .6;
    FOR(j, UNITS) net.player.out[j] = j % 2 ? .05 : -.05;
    float like_best[FEATURES] = {
        [LEAD] = 2, [HUNTS] = .6, .6, .6, .6, [SHORTEST] = .2, [PATTERNS + 1] = .15,
    };
    memcpy(net.player.direct, like_best, sizeof like_best);
}

/* In a file, weights are whole numbers of thousandths. */
static void print_row(const char *before, const float *row, int n, const char *after) {
    FOR(k, n) printf("%s%.0f", k ? ", " : before, row[k] * 1000);
    printf("%s", after);
}

static void print_player(void) {
    print_row("{\n\"direct\": [", net.player.direct, FEATURES, "],\n");
    print_row("\"out\": [", net.player.out, UNITS, "],\n\"hidden\": [\n");
    FOR(j, UNITS) {
        print_row("[", net.player.hidden[j], FEATURES, j < UNITS - 1 ? "],\n" : "]\n]\n}\n");
    }
}

static void read_row(FILE *file, float *row, int n) {
    FOR(k, n) {
        if (!file || fscanf(file, "%*[^-0-9]%f", row + k) != 1) {
            fputs("cannot read the weights\n", stderr);
            exit(2);
        }
        row[k] /= 1000;
    }
}

static void read_player(const char *path) {
    FILE *file = fopen(path, "r");
    read_row(file, net.player.direct, FEATURES);
    read_row(file, net.player.out, UNITS);
    FOR(j, UNITS) read_row(file, net.player.hidden[j], FEATURES);
}

int main(int argc, char **argv) {
    bool measuring = argc == 4;
    int steps = argc == 3 || measuring ? atoi(argv[1]) / BATCH : 0;
    if (steps < 10) {
        fputs("usage: sharpen GAMES SEED [WEIGHTS], with 320 games or more\n", stderr);
        return 2;
    }
    seed = atoi(argv[2]);
    set_up();
    if (measuring) {
        read_player(argv[3]);
        keenness = 1e6; /* always a top square */
    }
    double lately = 0, total = 0, squares = 0, games = steps * BATCH;
    for (int step = 1; step <= steps; step++) {
        float done = step / (float)steps;
        CLEAR(gradient);
        FOR(game, BATCH) {
            double shots = play(.015 * powf(.1, done));
            lately += shots;
            total += shots;
            squares += shots * shots;
        }
        /* The player waits until the critic has learned something. */
        descend(step, done, step > 200 && !measuring);
        if (step % (steps / 10) == 0) {
            fprintf(stderr, "%d games: %.3f shots\n", step * BATCH, lately / (steps / 10 * BATCH));
            lately = 0;
        }
    }
    if (measuring) {
        double error = sqrt(squares - total * total / games) / games;
        printf("{\"seed\": %d, \"games\": %.0f, \"mean\": %.4f, \"error\": %.4f}\n",
               atoi(argv[2]), games, total / games, error);
    } else {
        print_player();
    }
    return 0;
}
