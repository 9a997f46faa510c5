// Where each cell roughly belongs, for the annealer to start from. Two steps take turns, as in
// SimPL: links pull the cells together like springs, and the result is spread evenly over the die.
// Each cell is tied ever more tightly to the place to which it was last spread.
#pragma once

#include <array>
#include <numeric>

#include "problem.hpp"

class Sketch {
public:
    // `at` has a first guess for every cell.
    Sketch(const Problem &problem, const std::vector<Point> &at)
        : problem_(problem), body_of_(at.size(), NONE) {
        for (const Piece &piece : problem.pieces) {
            if (piece.place_in_chain == 0)
                add_body(at[piece.cells.front()], piece.room == BLOCK_RAM,
                         piece.room == BLOCK_RAM ? 2 : LANES * piece.chain_length);
            for (int cell : piece.cells)
                body_of_[cell] = int(bodies_.size()) - 1;
        }
        for (size_t number = 0; number < at.size(); number++) {
            const Cell &cell = problem.cells[number];
            if (body_of_[number] != NONE)
                continue;
            const bool whole = cell.partner != NONE || cell.role == HALF_RAM;
            body_of_[number] =
                add_body(at[number], cell.role == HALF_RAM, cell.role == FIXED ? 0 : whole ? 1 : 0.6);
            if (cell.partner != NONE)
                body_of_[cell.partner] = body_of_[number];
        }
    }

    // One turn of both steps. `weights` has one for each link.
    void refine(const std::vector<float> &weights, double tie) {
        for (int axis : {0, 1})
            relax(weights, tie, axis);
        for (bool ram : {false, true}) {
            std::vector<int> bodies;
            std::vector<Place> sites;
            for (size_t i = 0; i < bodies_.size(); i++)
                if (bodies_[i].area > 0 && bodies_[i].ram == ram)
                    bodies.push_back(int(i));
            for (const Site &site : problem_.sites)
                if ((site.room == BLOCK_RAM) == ram)
                    sites.push_back(scaled(site.at));
            spread(bodies.begin(), bodies.end(), sites.begin(), sites.end());
        }
    }

    Point place_of(int cell) const {
        const Place &at = bodies_[body_of_[cell]].spread;
        return {short(at[0] / COLUMN_STEPS), short(at[1] / ROW_STEPS)};
    }

private:
    using Place = std::array<double, 2>;
    using Bodies = std::vector<int>::iterator;
    using Sites = std::vector<Place>::iterator;

    static constexpr double SHORTEST = 20;  // a spring stiffens as it shortens, but only so far
    static constexpr int ITERATIONS = 40;

    struct Body {  // cells that move as one
        Place pulled, spread;
        double area;  // in lanes or halves of a block RAM; zero if it is fixed
        bool ram;
    };

    struct Spring {
        int a, b;
        double stiffness;
    };

    static Place scaled(Point at) { return {double(at.x * COLUMN_STEPS), double(at.y * ROW_STEPS)}; }

    int add_body(Point at, bool ram, double area) {
        bodies_.push_back({scaled(at), scaled(at), area, ram});
        return int(bodies_.size()) - 1;
    }

    // Finds where the springs and the ties balance, by preconditioned conjugate gradients.
    void relax(const std::vector<float> &weights, double tie, int axis) {
        const size_t count = bodies_.size();
        std::vector<double> at(count), ties(count), total(count), force(count), way(count), pull(count);
        for (size_t i = 0; i < count; i++) {
            const Body &body = bodies_[i];
            at[i] = body.pulled[axis];
            const double stretch = std::max(SHORTEST, std::abs(at[i] - body.spread[axis]));
            total[i] = ties[i] = body.area > 0 ? tie * (body.ram ? 10 : 1) * body.area / stretch : 1e3;
            force[i] = ties[i] * (body.spread[axis] - at[i]);
        }
        std::vector<Spring> springs;
        for (size_t i = 0; i < weights.size(); i++) {
            const int a = body_of_[problem_.links[i].from], b = body_of_[problem_.links[i].to];
            if (a == b)
                continue;
            const double stiffness = weights[i] / std::max(SHORTEST, std::abs(at[a] - at[b]));
            springs.push_back({a, b, stiffness});
            total[a] += stiffness;
            total[b] += stiffness;
            force[a] += stiffness * (at[b] - at[a]);
            force[b] += stiffness * (at[a] - at[b]);
        }

        double last_error = 1;
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            double error = 0;
            for (size_t i = 0; i < count; i++)
                error += force[i] * force[i] / total[i];
            if (error < 1e-9)
                break;
            for (size_t i = 0; i < count; i++) {
                way[i] = force[i] / total[i] + way[i] * error / last_error;
                pull[i] = ties[i] * way[i];
            }
            for (const auto &[a, b, stiffness] : springs) {
                pull[a] += stiffness * (way[a] - way[b]);
                pull[b] += stiffness * (way[b] - way[a]);
            }
            const double step = error / std::inner_product(way.begin(), way.end(), pull.begin(), 0.0);
            for (size_t i = 0; i < count; i++) {
                at[i] += step * way[i];
                force[i] -= step * pull[i];
            }
            last_error = error;
        }
        for (size_t i = 0; i < count; i++)
            bodies_[i].pulled[axis] = at[i];
    }

    // Halves the bodies' area across the sites' longer side, and gives each half its share of them.
    void spread(Bodies first, Bodies last, Sites sites, Sites sites_end) {
        if (last - first <= 1 || sites_end - sites == 1) {
            for (; first != last; ++first)
                bodies_[*first].spread = middle(sites, sites_end);
            return;
        }
        const int axis = extent(sites, sites_end, 1) > extent(sites, sites_end, 0);
        const Bodies cut = first + (last - first) / 2;
        std::nth_element(first, cut, last, [&](int a, int b) {
            return std::pair(bodies_[a].pulled[axis], a) < std::pair(bodies_[b].pulled[axis], b);
        });
        const double share = area(first, cut) / area(first, last);
        const auto count = sites_end - sites;
        const Sites sites_cut = sites + std::clamp<long>(std::lround(share * count), 1, count - 1);
        std::nth_element(sites, sites_cut, sites_end, [axis](const Place &a, const Place &b) {
            return std::pair(a[axis], a[!axis]) < std::pair(b[axis], b[!axis]);
        });
        spread(first, cut, sites, sites_cut);
        spread(cut, last, sites_cut, sites_end);
    }

    double area(Bodies first, Bodies last) const {
        return std::accumulate(first, last, 0.0, [this](double sum, int i) { return sum + bodies_[i].area; });
    }

    static double extent(Sites first, Sites last, int axis) {
        const auto [least, most] = std::minmax_element(
            first, last, [axis](const Place &a, const Place &b) { return a[axis] < b[axis]; });
        return (*most)[axis] - (*least)[axis];
    }

    static Place middle(Sites first, Sites last) {
        Place sum{};
        for (Sites site = first; site != last; ++site)
            sum = {sum[0] + (*site)[0], sum[1] + (*site)[1]};
        return {sum[0] / double(last - first), sum[1] / double(last - first)};
    }

    const Problem &problem_;
    std::vector<int> body_of_;
    std::vector<Body> bodies_;
};
