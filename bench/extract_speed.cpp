// CPU time that read_post takes on one core. Reads a post a line from standard input.
#include <cstdio>
#include <ctime>
#include <iostream>

#include "extract/reading.hpp"
#include "extract/tagger.hpp"

int main() {
  std::vector<std::string> posts;
  for (std::string post; std::getline(std::cin, post);) posts.push_back(post);
  portent::Reading reading;
  std::size_t tokens = 0, clauses = 0;
  const std::clock_t start = std::clock();
  for (const std::string& post : posts) {
    portent::read_post(post, reading);
    tokens += reading.tokens.size();
    clauses += reading.clauses.size();
  }
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  std::printf("%zu posts, %zu tokens, %zu clauses: %.1f us a post, %.0f posts a second\n", posts.size(), tokens,
              clauses, 1e6 * seconds / posts.size(), posts.size() / seconds);
}
