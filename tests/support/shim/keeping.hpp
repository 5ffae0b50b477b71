// Classes that keep the views which they are given, and fields whose items are lent.
#pragma once
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

class Caption {
    std::string_view text_, first_;
    const char *tag_ = "";
    std::span<const int> numbers_;

public:
    ~Caption() {}
    static Caption of(std::string_view text) { Caption made; made.show(text); return made; }
    void show(std::string_view text) { text_ = text, first_ = first_.empty() ? text : first_; }
    void mark(const char *tag, std::span<const int> numbers) { tag_ = tag, numbers_ = numbers; }
    std::string first() const { return std::string(first_); }
    std::string last() const { return std::string(text_); }
    std::string marks() const { return tag_ + std::to_string(numbers_.back()); }
};

class Glossary {
    std::vector<std::string_view> words_;

public:
    void learn(std::string_view word) { words_.push_back(word); }
    void forget_last() { words_.pop_back(); }
    std::string word(int at) const { return std::string(words_[at]); }
};

struct Bead { std::string colour = "unpainted, and too long to be held in place"; };
struct Strand {
    Strand() {}
    Strand(const Strand &) = delete;
    std::vector<Bead> beads{1};
    std::unique_ptr<Strand> next;
    const std::vector<Bead> &shown() const { return beads; }
};

class Necklace {
    std::vector<Bead> beads_{1};
    std::unique_ptr<Bead> clasp_{new Bead};

public:
    const std::vector<Bead> &beads() const { return beads_; }
    void set_beads(const std::vector<Bead> &beads) { beads_ = beads; }
    Bead *getClasp() { return clasp_.get(); }
    void setClasp(std::unique_ptr<Bead> clasp) { clasp_ = std::move(clasp); }
};

struct Tray {
    std::vector<Bead> beads{1}, rows[2]{beads, beads};
    static inline std::vector<Bead> loose{1};
};
inline Tray spare_tray;
