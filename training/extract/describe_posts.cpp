// Gives training the tokens and features that the library computes, so that they are written once.
// Reads a post a line; writes its cleaned text, its words, and four numbers a word, separated by tabs.
#include <iostream>

#include "extract/clean.hpp"
#include "extract/features.hpp"
#include "extract/tokenise.hpp"

int main() {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  portent::Reading reading;
  std::vector<portent::Features> features;
  for (std::string post; std::getline(std::cin, post);) {
    portent::clean_post(post, reading.text);
    portent::tokenise(reading.text, reading.tokens);
    portent::describe_tokens(reading, features);
    std::cout << reading.text << '\t';
    for (std::size_t i = 0; i < features.size(); ++i) std::cout << reading.word(i) << ' ';
    std::cout << '\t';
    for (const auto& token : features) {
      std::cout << token.word << ' ' << token.suffix << ' ' << token.ending << ' ' << int{token.shape} << ' ';
    }
    std::cout << '\n';
  }
}
