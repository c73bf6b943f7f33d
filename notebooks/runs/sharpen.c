/* Trains the weights of `sharp` (battleship/strategies/sharp_player.py), by policy gradient.

   Usage: sharpen GAMES SEED. Prints the weights as JSON, and its progress on standard error.
          sharpen GAMES SEED WEIGHTS. Leaves these weights as they are, and prints their mean shots.
   The player picks among its top squares at random, less and less so, and each weight moves toward
   the shots that turned out well. A second network, the critic, forecasts the misses to come, and
   so says what "well" is. It also prices each shot's luck, which is taken away: see `surprise`.
   Sums are in floating point, so another compiler or processor gives other weights. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FOR(i, n) for (int i = 0; i < (n); i++)
#define CLEAR(x) memset(&(x), 0, sizeof(x))
#define BIT(square) ((Mask)1 << (square))
/* A map has a spare column, so that a step sideways never wraps, and PAD is room to step off it. */
enum { SHIPS = 5, ROW = 11, N = 112, PAD = 48, PLACES = 180, SHOTS = 100, BATCH = 32 };
enum { FEATURES = 24, UNITS = 16, CLUES = 48, CRITIC_UNITS = 32 };
typedef unsigned __int128 Mask;
typedef float Map[N];
typedef Map Bows[2]; /* a weight for each placement of one length, across and down */
typedef struct { Mask mask; int bow, down; } Place;
typedef struct { float hidden[UNITS][FEATURES], out[UNITS], direct[FEATURES]; } Player;
typedef struct {
    Player player;
    float hidden[CRITIC_UNITS][CLUES], out[CRITIC_UNITS], price[2 * SHIPS][CRITIC_UNITS];
} Net;
typedef struct {
    Player slope; /* of the log of the chance of the shot that was chosen */
    float clue[CLUES], unit[CRITIC_UNITS], surprise[2 * SHIPS], forecast, luck, log_chance, miss;
} Turn;
enum { WEIGHTS = sizeof(Net) / sizeof(float), PLAYER_WEIGHTS = sizeof(Player) / sizeof(float) };

static const int LENGTH[SHIPS] = {5, 4, 3, 3, 2}, STEP[2] = {1, ROW};
static const float MEMORY = .97, SCALE = 5;
static float keenness = 25;
static Net net, gradient;
static uint64_t seed;
static Place all[SHIPS][PLACES], struck[SHIPS][PLACES]; /* struck: still possible, through a hit */
static Bows clear[SHIPS];                               /* still possible, through no hit */
static int places[SHIPS], strucks[SHIPS], afloat[SHIPS];
static Mask fired, hits, fleet[SHIPS];
static Map unfired, board, diagonals[4][6];

static double uniform(void) { /* SplitMix64 */
    uint64_t z = seed += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return ((z ^ z >> 31) >> 11) * 0x1p-53;
}
static float dot(const float *a, const float *b, int n) { float t = 0; FOR(i, n) t += a[i] * b[i]; return t; }
static float sum(const Map a) { float t = 0; FOR(i, N) t += a[i]; return t; }
static float top(const Map a) { float t = 1e-12; FOR(i, N) t = fmaxf(t, a[i]); return t; }
static void scale(Map to, const Map a) { float t = 1 / top(a); FOR(i, N) to[i] = a[i] * t; }

/* Add each placement's weight to its squares; first, if there are `bids`, divide it by theirs. */
static inline __attribute__((always_inline))
void spread_line(float *restrict to, const Map weight, const float *bids, int length, int step) {
    float share[PAD + N];
    FOR(i, PAD) share[i] = 0;
    if (bids) FOR(i, N) { float t = 1e-9; FOR(k, length) t += bids[i + k * step]; share[PAD + i] = weight[i] / t; }
    else FOR(i, N) share[PAD + i] = weight[i];
    FOR(i, N) { float t = 0; FOR(k, length) t += share[PAD + i - k * step]; to[i] += t; }
}
static void spread(Map to, Bows weight, const float *bids, int length) {
#define CASE(n) case n: spread_line(to, weight[0], bids, n, 1), spread_line(to, weight[1], bids, n, ROW); break;
    switch (length) { CASE(2) CASE(3) CASE(4) CASE(5) } /* constant lengths are vectorised */
}

static void deal(void) {
    for (int clash = 1; clash;) {
        Mask used = clash = 0;
        FOR(s, SHIPS) {
            fleet[s] = all[s][(int)(uniform() * places[s])].mask;
            clash |= !!(used & fleet[s]), used |= fleet[s];
        }
    }
    fired = hits = 0;
    memcpy(unfired, board, sizeof board);
    FOR(s, SHIPS) {
        afloat[s] = 1, strucks[s] = 0;
        FOR(i, places[s]) clear[s][all[s][i].down][all[s][i].bow] = 1;
    }
}

/* Fire, and keep the placements that agree with the answer. True if it hit. */
static int fire(int square) {
    int hit = 0, sunk = -1;
    FOR(s, SHIPS) if (fleet[s] & BIT(square)) {
        hit = 1, hits |= BIT(square);
        if (!(fleet[s] & ~hits)) sunk = s;
    }
    unfired[square] = 0, fired |= BIT(square);
    FOR(s, SHIPS) if (afloat[s]) {
        FOR(down, 2) FOR(k, LENGTH[s]) {
            Place place = {0, square - k * STEP[down], down};
            if (place.bow < 0 || !clear[s][down][place.bow]) continue;
            clear[s][down][place.bow] = 0;
            FOR(j, LENGTH[s]) place.mask |= BIT(place.bow + j * STEP[down]);
            if (hit) struck[s][strucks[s]++] = place;
        }
        int kept = 0;
        FOR(i, strucks[s]) {
            int over = !!(struck[s][i].mask & BIT(square)), whole = !(struck[s][i].mask & ~hits);
            if (s == sunk ? over && whole : !over || (hit && sunk < 0 && !whole)) struck[s][kept++] = struck[s][i];
        }
        strucks[s] = kept;
        if (s == sunk) afloat[s] = 0, CLEAR(clear[s]);
    }
    return hit;
}

/* A group is a ship's placements through the same hits. Group 0 has none. */
static struct { Mask hits; float size, ways; } group[SHIPS][PLACES + 1];
static int groups[SHIPS], group_of[SHIPS][PLACES];

static float share_out(Mask left, int used, float ways) {
    if (!left) {
        FOR(s, SHIPS) if (!(used >> s & 1)) ways *= group[s][0].size;
        FOR(s, SHIPS) if (!(used >> s & 1)) group[s][0].ways += ways;
        return ways;
    }
    float total = 0;
    FOR(s, SHIPS) if (!(used >> s & 1)) FOR(g, groups[s]) {
        Mask mine = group[s][g].hits;
        if (!(mine & left & -left) || mine & ~left) continue;
        float more = share_out(left ^ mine, used | 1 << s, ways * group[s][g].size);
        group[s][g].ways += more, total += more;
    }
    return total;
}

static float count_ways(void) {
    FOR(s, SHIPS) {
        groups[s] = 1, CLEAR(group[s][0]);
        group[s][0].size = sum(clear[s][0]) + sum(clear[s][1]);
        FOR(i, strucks[s]) {
            int g = 1;
            while (g < groups[s] && group[s][g].hits != (struck[s][i].mask & hits)) g++;
            if (g == groups[s]) groups[s]++, CLEAR(group[s][g]), group[s][g].hits = struck[s][i].mask & hits;
            group[s][group_of[s][i] = g].size++;
        }
    }
    return share_out(hits, 0, 1);
}

static void beside(Map to, const Map a) {
    float padded[N + 2 * PAD] = {0}, *p = memcpy(padded + PAD, a, sizeof(Map));
    FOR(i, N) to[i] = p[i - 1] + p[i + 1] + p[i - ROW] + p[i + ROW];
}

/* The player's maps, in the order of `features` in sharp_player.py, and the critic's clues.
   The critic alone is told which ships are truly unhit. */
static void look(Map *f, float *clue) {
    float total = count_ways(), unhit[6] = {0}, truly[6] = {0}, room[6] = {0};
    int shortest = 0;
    Bows weight[6] = {0};
    Map hunts[6] = {0}, hunt = {0};
    FOR(s, SHIPS) if (afloat[s]) {
        int n = LENGTH[s];
        FOR(i, strucks[s]) FOR(j, n) {
            int g = group_of[s][i], q = struck[s][i].bow + j * STEP[struck[s][i].down];
            float chance = unfired[q] * group[s][g].ways / group[s][g].size / total;
            f[0][q] += chance, f[1][q] += chance * (n == 2);
        }
        clue[n - 2]++, truly[n] += !(fleet[s] & hits);
        if (!group[s][0].ways) continue;
        float chance = group[s][0].ways / total;
        unhit[n] += chance, room[n] = group[s][0].size, shortest = n;
        FOR(down, 2) FOR(i, N) weight[n][down][i] += chance / room[n] * clear[s][down][i];
    }
    for (int n = 2; n < 6; n++) if (unhit[n]) {
        spread(hunts[n], weight[n], NULL, n);
        FOR(i, N) hunt[i] += hunts[n][i];
    }
    float most = top(hunt), lead = top(f[0]);
    scale(hunt, hunt), scale(f[6], hunts[shortest]);
    FOR(k, 4) FOR(i, N) f[2 + k][i] = hunts[2 + k][i] / most;
    beside(f[7], f[0]), beside(f[8], hunt);
    FOR(i, N) f[8][i] /= 4;
    if (shortest) FOR(every, 2) FOR(round, 3) { /* the auctions */
        int k = 3 * every + round;
        float bids[N + PAD] = {0};
        Map won = {0};
        FOR(i, N) { float x = round ? f[8 + k][i] : f[6][i] + hunt[i]; bids[i] = x * x; }
        for (int n = shortest; n <= (every ? 5 : shortest); n++) if (unhit[n]) spread(won, weight[n], bids, n);
        FOR(i, N) won[i] *= bids[i];
        scale(f[9 + k], won);
        clue[4 + k] = sum(won) / sqrtf(dot(won, won, N) + 1e-12) / 4;
    }
    for (int n = 2; n < 4; n++) if (unhit[n]) { /* the patterns */
        Map squared, fit = {0};
        FOR(i, N) squared[i] = hunts[n][i] * hunts[n][i];
        FOR(k, 2 * n) {
            float t = dot(squared, diagonals[n][k], N);
            FOR(i, N) fit[i] = fmaxf(fit[i], t * diagonals[n][k][i]);
        }
        float t = top(fit);
        FOR(i, N) f[11 + 2 * n][i] = 4 * (fit[i] / t - 1), f[12 + 2 * n][i] = fit[i] / t > .9999f;
        clue[8 + n] = truly[n] * unhit[n] * unhit[n] / t / 20;
        clue[10 + n] = truly[n] * (t * n / (sum(squared) + 1e-12) - 1) * 4;
    }
    float overall[] = {lead, unhit[2], (unhit[2] + unhit[3] + unhit[4] + unhit[5]) / 4, room[shortest] / 100, 1};
    FOR(k, 5) FOR(i, N) f[19 + k][i] = overall[k];
    for (int n = 2; n < 6; n++) {
        float p = truly[n], of_length[] = {p, p > 0, unhit[n], p * room[n] / 100, p * sqrtf(room[n]) / 10,
                                           p * unhit[n] / top(hunts[n]) / 30};
        memcpy(clue + 2 + 6 * n, of_length, sizeof of_length);
    }
    float others[] = {lead, sum(f[0]) / 3, dot(f[0], f[0], N), lead > 1e-6, most * 3, sum(unfired) / 100,
                      dot(f[0], f[6], N) / 2, dot(f[0], f[11], N) / 2, dot(f[0], f[16], N) / 2, 1};
    memcpy(clue + 38, others, sizeof others);
}

/* Draw a shot, a higher score being likelier, and note how each weight would favour it. */
static int choose(Map *f, Turn *turn) {
    Player *p = &net.player;
    Map unit[UNITS], score;
    FOR(i, N) { float t = 0; _Pragma("GCC unroll 24") FOR(k, FEATURES) t += p->direct[k] * f[k][i]; score[i] = t; }
    FOR(j, UNITS) FOR(i, N) {
        float t = 0;
        _Pragma("GCC unroll 24") FOR(k, FEATURES) t += p->hidden[j][k] * f[k][i];
        score[i] += p->out[j] * (unit[j][i] = fmaxf(t, 0));
    }
    float highest = -1e9, odds[N], total = 0;
    int near[N], n = 0, pick = 0;
    FOR(i, N) highest = fmaxf(highest, score[i] -= 1000 * (1 - unfired[i]));
    FOR(i, N) near[n] = i, n += keenness * (highest - score[i]) < 6;
    FOR(a, n) total += odds[a] = expf(keenness * (score[near[a]] - highest));
    for (float r = uniform() * total; pick < n - 1 && (r -= odds[pick]) >= 0;) pick++;
    turn->log_chance = logf(odds[pick] / total);
    if (n > 1) FOR(a, n) {
        float pull = (a == pick) - odds[a] / total, x[FEATURES];
        FOR(k, FEATURES) x[k] = pull * f[k][near[a]], turn->slope.direct[k] += x[k];
        FOR(j, UNITS) if (unit[j][near[a]] > 0) {
            turn->slope.out[j] += pull * unit[j][near[a]];
            FOR(k, FEATURES) turn->slope.hidden[j][k] += p->out[j] * x[k];
        }
    }
    return near[pick];
}

/* Whether this ship is on the square, less the exact chance of that given the answers and where
   the other four truly lie. It averages zero, so taking any multiple away leaves the mean alone. */
static float surprise(int s, int square) {
    Mask closed = fired & ~(fleet[s] & hits), mine = fleet[s] & hits;
    FOR(other, SHIPS) if (other != s) closed |= fleet[other];
    int open = 0, over = 0;
    FOR(i, mine ? strucks[s] : places[s]) {
        Mask place = (mine ? struck : all)[s][i].mask;
        int fits = (place & (closed | mine)) == mine;
        open += fits, over += fits & !!(place & BIT(square));
    }
    return !!(fleet[s] & BIT(square)) - over / (float)open;
}

/* Play a game, and add to the gradient. Returns its shots, less their luck. */
static float play(float curiosity) {
    static Turn turns[SHOTS];
    int shots = 0;
    deal();
    for (int left = 17; left;) {
        Turn *t = memset(turns + shots++, 0, sizeof(Turn));
        Map f[FEATURES] = {0};
        look(f, t->clue);
        int square = choose(f, t);
        FOR(j, CRITIC_UNITS) t->unit[j] = fmaxf(dot(net.hidden[j], t->clue, CLUES), 0);
        t->forecast = SCALE * dot(net.out, t->unit, CRITIC_UNITS);
        FOR(s, SHIPS) if (afloat[s]) {
            int k = s + SHIPS * !!(fleet[s] & hits);
            t->surprise[k] = surprise(s, square);
            t->luck += SCALE * dot(net.price[k], t->unit, CRITIC_UNITS) * t->surprise[k];
        }
        t->miss = !fire(square), left -= !t->miss;
    }
    float regret = 0, next = 0, luck = 0;
    for (int i = shots; i--;) {
        Turn *t = turns + i;
        float error = t->miss + next - t->forecast - t->luck;
        regret = error + MEMORY * regret, next = t->forecast, luck += t->luck;
        FOR(k, PLAYER_WEIGHTS) ((float *)&gradient)[k] += (regret + curiosity * t->log_chance) * ((float *)&t->slope)[k];
        FOR(j, CRITIC_UNITS) if (t->unit[j] > 0) {
            float back = regret * net.out[j];
            gradient.out[j] -= regret * t->unit[j];
            FOR(k, 2 * SHIPS) {
                back += 3 * error * t->surprise[k] * net.price[k][j];
                gradient.price[k][j] -= error * t->surprise[k] * t->unit[j];
            }
            FOR(k, CLUES) gradient.hidden[j][k] -= back * t->clue[k];
        }
    }
    return shots - luck;
}

static void set_up(void) {
    FOR(r, 10) FOR(c, 10) {
        int square = r * ROW + c;
        board[square] = 1;
        for (int n = 2; n < 4; n++) diagonals[n][(r + c) % n][square] = diagonals[n][n + (r - c + 12) % n][square] = 1;
        FOR(s, SHIPS) FOR(down, 2) if ((down ? r : c) + LENGTH[s] <= 10) {
            Place place = {0, square, down};
            FOR(k, LENGTH[s]) place.mask |= BIT(square + k * STEP[down]);
            all[s][places[s]++] = place;
        }
    }
    FOR(k, WEIGHTS) ((float *)&net)[k] = (uniform() - .5) * .6;
    FOR(j, UNITS) net.player.out[j] = j % 2 ? .05 : -.05;
    float like_best[FEATURES] = {2, 0, .6, .6, .6, .6, .2, [16] = .15};
    memcpy(net.player.direct, like_best, sizeof like_best);
}

static void print(const char *before, const float *row, int n, const char *after) {
    FOR(k, n) printf("%s%.0f", k ? ", " : before, row[k] * 1000);
    printf("%s", after);
}

static void read_row(FILE *file, float *row, int n) {
    FOR(k, n) {
        if (!file || fscanf(file, "%*[^-0-9]%f", row + k) != 1) fputs("cannot read the weights\n", stderr), exit(2);
        row[k] /= 1000;
    }
}

int main(int argc, char **argv) {
    int measuring = argc == 4, steps = argc == 3 || measuring ? atoi(argv[1]) / BATCH : 0;
    if (steps < 10) return fputs("usage: sharpen GAMES SEED [WEIGHTS], with 320 games or more\n", stderr), 2;
    seed = atoi(argv[2]);
    set_up();
    if (measuring) {
        FILE *file = fopen(argv[3], "r");
        read_row(file, net.player.direct, FEATURES), read_row(file, net.player.out, UNITS);
        FOR(j, UNITS) read_row(file, net.player.hidden[j], FEATURES);
        keenness = 1e6; /* always a top square */
    }
    static float mean[WEIGHTS], square[WEIGHTS];
    double shots = 0, total = 0, squares = 0, games = steps * BATCH;
    for (int step = 1; step <= steps; step++) {
        float done = step / (float)steps, pace = fminf(1, 1.5 * (1 - done) + .01), warm = 1 - powf(.999, step);
        CLEAR(gradient);
        FOR(game, BATCH) {
            double x = play(.015 * powf(.1, done));
            shots += x, total += x, squares += x * x;
        }
        FOR(k, WEIGHTS) { /* Adam. The player waits until the critic has learned something. */
            float slope = ((float *)&gradient)[k], rate = k < PLAYER_WEIGHTS ? .007 * (step > 200 && !measuring) : .003;
            mean[k] += .1 * (slope - mean[k]), square[k] += .001 * (slope * slope - square[k]);
            ((float *)&net)[k] -= pace * rate * mean[k] / (sqrtf(square[k] / warm) + 1e-6);
        }
        if (step % (steps / 10)) continue;
        fprintf(stderr, "%d games: %.3f shots\n", step * BATCH, shots / (steps / 10 * BATCH));
        shots = 0;
    }
    if (measuring) {
        printf("{\"seed\": %d, \"games\": %.0f, \"mean\": %.4f, \"error\": %.4f}\n", atoi(argv[2]), games,
               total / games, sqrt(squares - total * total / games) / games);
        return 0;
    }
    print("{\n\"direct\": [", net.player.direct, FEATURES, "],\n");
    print("\"out\": [", net.player.out, UNITS, "],\n\"hidden\": [\n");
    FOR(j, UNITS) print("[", net.player.hidden[j], FEATURES, j < UNITS - 1 ? "],\n" : "]\n]\n}\n");
}
