// Places cells by simulated annealing: `anneal PROBLEM PLACES SEED MOVES_A_CELL`.
//
// The cost is the length of every link from a driver to a load, weighted by how late its path is,
// and a fine for each flip-flop in a slice of another control set. The fine starts too low to keep
// anything from moving, and ends too high to pay. A move swaps two lanes, or two runs of sites.
#include <fstream>

#include "layout.hpp"
#include "sketch.hpp"

namespace {

constexpr int SKETCHES = 120;
constexpr double LOOSEST_TIE = 0.01, TIGHTEST_TIE = 1.5;
constexpr int STEPS = 60;  // of temperature
constexpr double HOTTEST = 10, COLDEST = 1;
constexpr double BEST_ACCEPTANCE = 0.25;
constexpr int LONGEST_RUN = 25;

struct Neighbour {
    int cell;
    float weight;
};

class Annealer : public Layout {
public:
    Annealer(const Problem &problem, uint64_t seed)
        : Layout(problem, seed), timing_(problem), urgency_(problem.links.size()),
          marks_(problem.sites.size()) {
        for (const Link &link : problem.links)
            shares_.push_back(std::pow(link.fanout, -0.6));
        sketch();
        scatter_pieces();
        scatter_cells();
    }

    void anneal(int moves_a_cell) {
        for (int step = 0; step <= STEPS; step++) {
            const double progress = double(step) / STEPS;
            temperature_ = HOTTEST * std::pow(COLDEST / HOTTEST, progress);
            fine_ = 8 + 100 * std::pow(progress, 3);
            const int longest_ps = weigh_links(0.5 + progress / 2);
            list_neighbours();
            // A cell's moves come together, and neighbours in turn, to stay in the processor's cache.
            std::sort(movers_.begin(), movers_.end(), [this](int a, int b) {
                return std::pair(site_of_[a], a) < std::pair(site_of_[b], b);
            });
            const int moves_each = std::max(1, moves_a_cell / STEPS);
            const size_t moves = movers_.size() * moves_each;
            size_t taken = 0;
            for (int cell : movers_)
                for (int move = 0; move < moves_each; move++)
                    taken += try_move(cell);
            reach_ = std::clamp(reach_ * (1 - BEST_ACCEPTANCE + double(taken) / moves), 2.0, 6.0);
            std::fprintf(stderr, "step %d: reach %.1f, length %ld, longest path %d ps, %d misfits\n",
                         step, reach_, total_length(), longest_ps, total_misfits());
        }
    }

    // Moves the last flip-flops that are in the wrong company, ever further. False if it cannot.
    bool settle() {
        fine_ = 1e6;
        for (reach_ = 2; reach_ < 200 && total_misfits(); reach_ *= 1.3)
            for (size_t site = 0; site < contents_.size(); site++)
                for (int attempt = 0; attempt < 400 && misfits(int(site)); attempt++)
                    if (const int cell = contents_[site].slots[LANES + below(LANES)]; cell != NONE)
                        swap_lanes(cell, site_in_reach(cell, at_[cell]));
        return total_misfits() == 0;
    }

private:
    bool accepts(double rise) {
        return rise <= 0
            || (rise < 20 * temperature_ && (random() >> 11) * 0x1p-53 < std::exp(-rise / temperature_));
    }

    int site_in_reach(int cell, Point centre) {
        return site_near(is_ram(site_of_[cell]), centre, int(reach_));
    }

    void sketch() {
        for (size_t cell = 0; cell < at_.size(); cell++)
            if (problem_.cells[cell].role != FIXED)
                at_[cell] = problem_.sites[below(problem_.sites.size())].at;
        Sketch sketch(problem_, at_);
        for (int turn = 0; turn <= SKETCHES; turn++) {
            const double progress = double(turn) / SKETCHES;
            const int longest_ps = weigh_links(progress / 2);
            sketch.refine(weights_, LOOSEST_TIE * std::pow(TIGHTEST_TIE / LOOSEST_TIE, progress));
            for (size_t cell = 0; cell < at_.size(); cell++)
                at_[cell] = sketch.place_of(int(cell));
            std::fprintf(stderr, "sketch %d: length %ld, longest path %d ps\n", turn, total_length(),
                         longest_ps);
        }
    }

    // ---- The cost

    // A net's links share their wires, so each counts for less as there are more of them.
    int weigh_links(double progress) {
        const std::vector<int> paths = timing_.longest_paths(at_);
        const int longest = paths.empty() ? 1 : *std::max_element(paths.begin(), paths.end());
        weights_.resize(paths.size());
        for (size_t i = 0; i < paths.size(); i++) {
            const double lateness = std::pow(double(paths[i]) / longest, 2 + 6 * progress);
            urgency_[i] = 0.7 * urgency_[i] + 0.3 * lateness;
            weights_[i] = float(shares_[i] + 6 * progress * urgency_[i]);
        }
        return longest;
    }

    void list_neighbours() {
        neighbours_.resize(at_.size());
        for (std::vector<Neighbour> &list : neighbours_)
            list.clear();
        for (size_t i = 0; i < weights_.size(); i++) {
            const Link &link = problem_.links[i];
            neighbours_[link.from].push_back({link.to, weights_[i]});
            neighbours_[link.to].push_back({link.from, weights_[i]});
        }
    }

    long total_length() const {
        double total = 0;
        for (size_t i = 0; i < shares_.size(); i++)
            total += shares_[i] * distance(at_[problem_.links[i].from], at_[problem_.links[i].to]);
        return long(total / ROW_STEPS);
    }

    // What `moving_` would add to the cost. Each cell is taken after those before it have moved.
    double move_cells() {
        double rise = 0;
        for (auto &[cell, site] : moving_) {
            const Point from = at_[cell], to = problem_.sites[site].at;
            for (const Neighbour &other : neighbours_[cell])
                rise += other.weight * (distance(to, at_[other.cell]) - distance(from, at_[other.cell]));
            at_[cell] = to;
        }
        return rise;
    }

    bool keep_or_undo(double rise) {
        const bool keep = accepts(rise);
        for (auto &[cell, site] : moving_)
            put(cell, keep ? site : site_of_[cell]);
        return keep;
    }

    // ---- Moves

    bool try_move(int cell) {
        // Some moves are to the side of a neighbour, however far away that is.
        const std::vector<Neighbour> &others = neighbours_[cell];
        const bool visits = !others.empty() && below(6) == 0;
        const int target = site_in_reach(cell, at_[visits ? others[below(others.size())].cell : cell]);
        if (is_free(cell) && below(30) != 0)
            return swap_lanes(cell, target);
        return swap_runs(site_of_[cell], target);
    }

    bool swap_lanes(int cell, int to) {
        const int from = site_of_[cell], slot = slot_of(cell);
        const int other = is_ram(to) ? below(2) : (slot & LANES) + below(LANES);
        if (from == to)
            return false;
        int *ours = contents_[from].slots, *theirs = contents_[to].slots;
        const auto is_paired = [this](int c) { return c != NONE && problem_.cells[c].partner != NONE; };
        const bool both = is_paired(cell) || is_paired(theirs[other]);
        if (is_barred(to, other) || (both && (is_barred(to, other ^ LANES) || is_barred(from, slot ^ LANES))))
            return false;

        const auto exchange = [&] {
            std::swap(ours[slot], theirs[other]);
            if (both)
                std::swap(ours[slot ^ LANES], theirs[other ^ LANES]);
        };
        moving_.clear();
        for (int half = 0; half <= both * LANES; half += LANES) {
            if (ours[slot ^ half] != NONE)
                moving_.push_back({ours[slot ^ half], to});
            if (theirs[other ^ half] != NONE)
                moving_.push_back({theirs[other ^ half], from});
        }
        const bool clocks = both || slot >= LANES;
        const int before = clocks ? misfits(from) + misfits(to) : 0;
        exchange();
        const int after = clocks ? misfits(from) + misfits(to) : 0;
        const bool kept = keep_or_undo(move_cells() + fine_ * (after - before));
        if (!kept)
            exchange();
        return kept;
    }

    bool begins_run(int site) const {
        const int piece = contents_[site].piece;
        return piece == NONE || problem_.pieces[piece].place_in_chain == 0;
    }

    // Swaps the shortest runs, around these two sites, that cut no carry chain on either side.
    bool swap_runs(int a, int b) {
        while (!begins_run(a) || !begins_run(b))
            if (a = below_[a], b = below_[b]; a == NONE || b == NONE)
                return false;
        runs_.clear();
        moving_.clear();
        mark_++;
        do {
            if (a == NONE || b == NONE || a == b || marks_[a] == mark_ || marks_[b] == mark_
                || runs_.size() == LONGEST_RUN || !suits(contents_[a].piece, b)
                || !suits(contents_[b].piece, a))
                return false;
            marks_[a] = marks_[b] = mark_;
            runs_.push_back({a, b});
            a = problem_.sites[a].above;
            b = problem_.sites[b].above;
        } while ((a != NONE && !begins_run(a)) || (b != NONE && !begins_run(b)));

        for (const auto &run : runs_) {
            for_cells_in(run.first, [&](int cell) { moving_.push_back({cell, run.second}); });
            for_cells_in(run.second, [&](int cell) { moving_.push_back({cell, run.first}); });
        }
        if (!keep_or_undo(move_cells()))
            return false;
        for (const auto &run : runs_)
            std::swap(contents_[run.first], contents_[run.second]);
        return true;
    }

    Timing timing_;
    double temperature_ = 1, fine_ = 0, reach_ = 4;

    std::vector<double> shares_, urgency_;  // of each link
    std::vector<float> weights_;
    std::vector<std::vector<Neighbour>> neighbours_;

    std::vector<std::pair<int, int>> moving_, runs_;  // cells and their sites; sites and sites
    std::vector<uint64_t> marks_;                     // on the sites of the runs under way
    uint64_t mark_ = 0;
};

}  // namespace

int main(int count, char **arguments) {
    if (count != 5)
        fail("usage: anneal PROBLEM PLACES SEED MOVES_A_CELL");
    std::ifstream in(arguments[1]);
    const Problem problem(in);
    if (!in)
        fail("the problem cannot be read");
    Annealer annealer(problem, std::strtoull(arguments[3], nullptr, 10));
    annealer.anneal(std::atoi(arguments[4]));
    if (!annealer.settle())
        fail("there are too few slices for the flip-flops' control sets");
    std::ofstream out(arguments[2]);
    annealer.print(out);
    if (!out.flush())
        fail("the places cannot be written");
}
