// Which cell is in which site, and a first placement: each as near to its wish as there is room.
#pragma once

#include <cstdint>
#include <cstdio>
#include <ostream>
#include <queue>

#include "problem.hpp"

[[noreturn]] inline void fail(const char *why) {
    std::fprintf(stderr, "ERROR: %s\n", why);
    std::exit(1);
}

struct Contents {
    int slots[SLOTS] = {NONE, NONE, NONE, NONE, NONE, NONE, NONE, NONE};
    int piece = NONE;
};

class Layout {
public:
    Layout(const Problem &problem, uint64_t seed)
        : problem_(problem), state_(seed), contents_(problem.sites.size()),
          below_(problem.sites.size(), NONE), site_of_(problem.cells.size(), NONE) {
        for (const Cell &cell : problem.cells)
            at_.push_back(cell.at);
        for (size_t site = 0; site < problem.sites.size(); site++)
            if (problem.sites[site].above != NONE)
                below_[problem.sites[site].above] = int(site);
        map_nearest_sites();
    }

    // A line for each cell: its site, and its slot, or NONE if its piece decides that.
    void print(std::ostream &out) const {
        for (size_t cell = 0; cell < at_.size(); cell++)
            out << site_of_[cell] << ' ' << (is_free(int(cell)) ? slot_of(int(cell)) : NONE) << '\n';
    }

protected:
    // ---- Chance: splitmix64, so that a seed means the same everywhere

    uint64_t random() {
        uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    int below(size_t limit) { return int((random() >> 32) * limit >> 32); }

    // ---- Where things are

    bool is_free(int cell) const { return problem_.cells[cell].role < RIGID; }
    bool is_ram(int site) const { return problem_.sites[site].room == BLOCK_RAM; }

    int slot_of(int cell) const {
        const int *slots = contents_[site_of_[cell]].slots;
        return int(std::find(slots, slots + SLOTS, cell) - slots);
    }

    bool is_barred(int site, int slot) const {
        const int piece = contents_[site].piece;
        return piece != NONE && problem_.pieces[piece].taken_slots >> slot & 1;
    }

    bool suits(int piece, int site) const {
        const int wanted = piece == NONE ? LOGIC_SLICE : problem_.pieces[piece].room;
        return wanted != MEMORY_SLICE || problem_.sites[site].room == MEMORY_SLICE;
    }

    template <class Visit> void for_cells_in(int site, Visit visit) const {
        for (int cell : contents_[site].slots)
            if (cell != NONE)
                visit(cell);
        if (contents_[site].piece != NONE)
            for (int cell : problem_.pieces[contents_[site].piece].cells)
                visit(cell);
    }

    void put(int cell, int site) {
        site_of_[cell] = site;
        at_[cell] = problem_.sites[site].at;
    }

    // For each point of the die, the nearest slices and the nearest block RAM.
    void map_nearest_sites() {
        for (const Site &site : problem_.sites) {
            width_ = std::max(width_, site.at.x + 1);
            height_ = std::max(height_, site.at.y + 1);
        }
        for (bool ram : {false, true}) {
            auto &nearest = nearest_[ram];
            nearest.resize(size_t(width_) * height_);
            std::queue<int> edge;
            for (size_t site = 0; site < problem_.sites.size(); site++)
                if (const Point at = problem_.sites[site].at; is_ram(int(site)) == ram) {
                    nearest[at.x * height_ + at.y].push_back(int(site));
                    edge.push(at.x * height_ + at.y);
                }
            for (; !edge.empty(); edge.pop())
                for (int next : {-height_, height_, -1, 1})
                    if (next += edge.front(); size_t(next) < nearest.size() && nearest[next].empty()) {
                        nearest[next] = nearest[edge.front()];
                        edge.push(next);
                    }
        }
    }

    int site_near(bool ram, Point centre, int reach) {
        const int rows = reach + (ram ? 6 : 0), columns = 2 * rows + (ram ? 12 : 0);
        const int x = std::clamp(centre.x + below(2 * columns + 1) - columns, 0, width_ - 1);
        const int y = std::clamp(centre.y + below(2 * rows + 1) - rows, 0, height_ - 1);
        const std::vector<int> &sites = nearest_[ram][x * height_ + y];
        return sites[below(sites.size())];
    }

    // The flip-flops that would have to leave, for the rest to share one control set.
    int misfits(int site) const {
        const Contents &here = contents_[site];
        int controls[LANES], count = 0, most_alike = 0;
        for (int slot = LANES; slot < SLOTS; slot++)
            if (here.slots[slot] != NONE)
                controls[count++] = problem_.cells[here.slots[slot]].control;
        const auto alike = [&](int control) { return int(std::count(controls, controls + count, control)); };
        if (here.piece != NONE && problem_.pieces[here.piece].control != NONE)
            return count - alike(problem_.pieces[here.piece].control);
        for (int i = 0; i < count; i++)
            most_alike = std::max(most_alike, alike(controls[i]));
        return count - most_alike;
    }

    int total_misfits() const {
        int total = 0;
        for (size_t site = 0; site < contents_.size(); site++)
            total += misfits(int(site));
        return total;
    }

    // ---- The first placement. Until then, `at_` has each cell's wish.

    template <class Fits> int site_for(int cell, bool ram, Fits fits) {
        for (int reach = 0; reach < height_; reach++)
            for (int attempt = 0; attempt < 8 * (reach + 1); attempt++)
                if (const int site = site_near(ram, at_[cell], reach); fits(site))
                    return site;
        fail("the design does not fit the device");
    }

    void scatter_pieces() {
        for (size_t first = 0; first < problem_.pieces.size();) {
            const Piece &piece = problem_.pieces[first];
            at_[piece.cells.front()].y += short(piece.chain_length / 2);  // to the chain's foot
            int site = site_for(piece.cells.front(), piece.room == BLOCK_RAM, [&](int at) {
                for (int i = 0; i < piece.chain_length; i++, at = problem_.sites[at].above)
                    if (at == NONE || contents_[at].piece != NONE || !suits(int(first), at))
                        return false;
                return true;
            });
            for (int i = 0; i < piece.chain_length; i++, site = problem_.sites[site].above) {
                contents_[site].piece = int(first++);
                for_cells_in(site, [&](int cell) { put(cell, site); });
                movers_.push_back(problem_.pieces[first - 1].cells.front());
            }
        }
    }

    void scatter_cells() {
        for (bool paired : {true, false})
            for (size_t number = 0; number < problem_.cells.size(); number++) {
                const Cell &cell = problem_.cells[number];
                if (cell.role < RIGID && (cell.partner != NONE) == paired && site_of_[number] == NONE)
                    scatter(int(number));
            }
    }

    void scatter(int cell) {
        const int role = problem_.cells[cell].role, partner = problem_.cells[cell].partner;
        int slot = NONE;
        const auto is_open = [this](int site, int which) {
            return contents_[site].slots[which] == NONE && !is_barred(site, which);
        };
        const int site = site_for(cell, role == HALF_RAM, [&](int at) {
            slot = role == HALF_RAM ? below(2) : below(LANES) + (role == FLIP_FLOP) * LANES;
            return is_open(at, slot) && (partner == NONE || is_open(at, slot ^ LANES));
        });
        put(contents_[site].slots[slot] = cell, site);
        if (partner != NONE)
            put(contents_[site].slots[slot ^ LANES] = partner, site);
        movers_.push_back(cell);
    }

    const Problem &problem_;
    uint64_t state_;
    std::vector<Contents> contents_;
    std::vector<int> below_, site_of_, movers_;
    std::vector<Point> at_;
    int width_ = 0, height_ = 0;
    std::vector<std::vector<int>> nearest_[2];
};
