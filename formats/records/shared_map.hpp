#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace sandtable::formats {

// An ordered map from well-spread 64-bit keys, whose copies share all that they have in common.
// It is a trie on the key's digits, highest first; a write copies only the shared nodes on its way.
template <class T>
class SharedMap {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] const T* find(std::uint64_t key) const {
    const Node* node = root_.get();
    for (int depth = 0; node != nullptr && node->branches(); ++depth) {
      node = node->children[digit(key, depth)].get();
    }
    if (node == nullptr) return nullptr;
    const auto entry = position(node->entries, key);
    return entry != node->entries.end() && entry->first == key ? &entry->second : nullptr;
  }

  // Adds a default value if there is none.
  T& operator[](std::uint64_t key) {
    auto& entries = leaf_for(key).entries;
    const auto entry = position(entries, key);
    if (entry != entries.end() && entry->first == key) return entry->second;
    ++size_;
    return entries.emplace(entry, key, T{})->second;
  }

  void erase(std::uint64_t key) {
    if (find(key) == nullptr) return;
    auto& entries = leaf_for(key).entries;
    entries.erase(position(entries, key));
    --size_;
  }

  // Calls visit(key, value) in order of key.
  template <class Visit>
  void for_each(const Visit& visit) const {
    walk(root_.get(), visit);
  }

  // Calls visit(key) in order, for at least each key at which the two differ.
  template <class Visit>
  void for_each_unshared(const SharedMap& other, const Visit& visit) const {
    walk_unshared(root_.get(), other.root_.get(), visit);
  }

 private:
  static constexpr int digit_bits = 4;
  static constexpr std::size_t fan = 1 << digit_bits;
  static constexpr std::size_t full_leaf = 64;  // above `fan`, so the last digit never splits

  struct Node {
    std::vector<std::pair<std::uint64_t, T>> entries;  // of a leaf, by key
    std::vector<std::shared_ptr<Node>> children;       // of a branch
    [[nodiscard]] bool branches() const { return !children.empty(); }
  };

  static std::size_t digit(std::uint64_t key, int depth) {
    return (key >> (64 - digit_bits * (depth + 1))) % fan;
  }

  template <class Entries>
  static auto position(Entries& entries, std::uint64_t key) {
    return std::partition_point(entries.begin(), entries.end(),
                                [key](const auto& entry) { return entry.first < key; });
  }

  static Node& unshared(std::shared_ptr<Node>& node) {
    if (!node) node = std::make_shared<Node>();
    if (node.use_count() > 1) node = std::make_shared<Node>(*node);
    // Orders our writes after the reads of a copy that another thread has just dropped.
    std::atomic_thread_fence(std::memory_order_acquire);
    return *node;
  }

  Node& leaf_for(std::uint64_t key) {
    Node* node = &unshared(root_);
    for (int depth = 0; node->branches() || node->entries.size() >= full_leaf; ++depth) {
      if (!node->branches()) {
        node->children.resize(fan);
        for (auto& entry : std::exchange(node->entries, {})) {
          unshared(node->children[digit(entry.first, depth)]).entries.push_back(std::move(entry));
        }
      }
      node = &unshared(node->children[digit(key, depth)]);
    }
    return *node;
  }

  template <class Visit>
  static void walk(const Node* node, const Visit& visit) {
    if (node == nullptr) return;
    for (const auto& [key, value] : node->entries) visit(key, value);
    for (const auto& child : node->children) walk(child.get(), visit);
  }

  template <class Visit>
  static void walk_unshared(const Node* a, const Node* b, const Visit& visit) {
    if (a == b) return;
    if (a != nullptr && b != nullptr && a->branches() && b->branches()) {
      for (std::size_t child = 0; child < fan; ++child) {
        walk_unshared(a->children[child].get(), b->children[child].get(), visit);
      }
      return;
    }
    std::vector<std::uint64_t> keys;
    const auto collect = [&](std::uint64_t key, const T&) { keys.push_back(key); };
    walk(a, collect);
    walk(b, collect);
    std::sort(keys.begin(), keys.end());
    std::for_each(keys.begin(), std::unique(keys.begin(), keys.end()), visit);
  }

  std::shared_ptr<Node> root_;
  std::size_t size_ = 0;
};

}  // namespace sandtable::formats
