// What is to be placed, as problem.py writes it, and how urgent each connection is.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <istream>
#include <vector>

constexpr int NONE = -1;
constexpr int LANES = 4, SLOTS = 2 * LANES;  // a slice's LUTs, then the flip-flop after each

enum Room { LOGIC_SLICE, MEMORY_SLICE, BLOCK_RAM };  // a block RAM's halves are its first two slots
enum Role { LUT, FLIP_FLOP, HALF_RAM, RIGID, FIXED };

struct Point {
    short x, y;
};

// Distances are in steps. The next column of switches is about 2.5 columns of the grid away.
constexpr int COLUMN_STEPS = 3, ROW_STEPS = 5;

inline int distance(Point a, Point b) {
    return COLUMN_STEPS * std::abs(a.x - b.x) + ROW_STEPS * std::abs(a.y - b.y);
}

struct Site {
    Point at;
    int room, above;  // the site that its carry goes on to
};

struct Cell {
    int role;
    int control;  // flip-flops share a slice only if they share this
    int partner;  // the flip-flop that a LUT keeps beside it, and the reverse
    int delay_ps;
    Point at;
};

// Cells that fill one site together. Those of a carry chain follow each other, from the bottom.
struct Piece {
    int room, place_in_chain, chain_length;
    int taken_slots;  // a mask
    int control;      // of its own flip-flops, if it has any
    std::vector<int> cells;
};

struct Link {
    int from, to;
    int setup_ps;  // NONE if the signal goes on through `to`
    int fanout;
};

struct Problem {
    std::vector<Site> sites;
    std::vector<Cell> cells;
    std::vector<Piece> pieces;
    std::vector<Link> links;

    explicit Problem(std::istream &in) {
        const auto count = [&in] {
            size_t n = 0;
            in >> n;
            return n;
        };
        sites.resize(count());
        for (Site &s : sites)
            in >> s.at.x >> s.at.y >> s.room >> s.above;
        cells.resize(count());
        for (Cell &c : cells)
            in >> c.role >> c.control >> c.partner >> c.delay_ps >> c.at.x >> c.at.y;
        pieces.resize(count());
        for (Piece &p : pieces) {
            in >> p.room >> p.place_in_chain >> p.chain_length >> p.taken_slots >> p.control;
            p.cells.resize(count());
            for (int &cell : p.cells)
                in >> cell;
        }
        links.resize(count());
        for (Link &l : links)
            in >> l.from >> l.to >> l.setup_ps >> l.fanout;
    }
};

// A rough static timing analysis. It only ranks the links: the routed design is timed in earnest.
class Timing {
public:
    explicit Timing(const Problem &problem) : problem_(problem) {
        std::vector<std::vector<int>> leaving(problem.cells.size());
        std::vector<int> awaited(problem.cells.size()), ready;
        for (size_t i = 0; i < problem.links.size(); i++) {
            leaving[problem.links[i].from].push_back(int(i));
            awaited[problem.links[i].to] += problem.links[i].setup_ps == NONE;
        }
        for (size_t cell = 0; cell < awaited.size(); cell++)
            if (awaited[cell] == 0)
                ready.push_back(int(cell));
        while (!ready.empty()) {
            const int cell = ready.back();
            ready.pop_back();
            for (int i : leaving[cell]) {
                order_.push_back(i);
                if (problem.links[i].setup_ps == NONE && --awaited[problem.links[i].to] == 0)
                    ready.push_back(problem.links[i].to);
            }
        }
    }

    // The longest path through each link, in picoseconds.
    std::vector<int> longest_paths(const std::vector<Point> &at) const {
        std::vector<int> before(at.size()), after(at.size()), paths(problem_.links.size());
        for (int i : order_) {
            const Link &link = problem_.links[i];
            if (link.setup_ps == NONE)
                before[link.to] = std::max(before[link.to], before[link.from] + delay(link, at));
        }
        for (auto i = order_.rbegin(); i != order_.rend(); ++i) {
            const Link &link = problem_.links[*i];
            const int rest = delay(link, at) + (link.setup_ps == NONE ? after[link.to] : link.setup_ps);
            after[link.from] = std::max(after[link.from], rest);
            paths[*i] = before[link.from] + rest;
        }
        return paths;
    }

private:
    static constexpr int SWITCH_PS = 400, PS_A_STEP = 10;

    int delay(const Link &link, const std::vector<Point> &at) const {
        const Cell &from = problem_.cells[link.from];
        const bool dedicated = from.partner == link.to && from.role == LUT;
        const bool within_piece = from.role == RIGID && problem_.cells[link.to].role == RIGID
                               && link.fanout == 1 && distance(at[link.from], at[link.to]) <= ROW_STEPS;
        const int wire = SWITCH_PS + PS_A_STEP * distance(at[link.from], at[link.to]);
        return from.delay_ps + (dedicated || within_piece ? 0 : wire);
    }

    const Problem &problem_;
    std::vector<int> order_;  // of the links, each after all that feed it
};
