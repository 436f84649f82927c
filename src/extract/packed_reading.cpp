#include "extract/packed_reading.hpp"

#include <algorithm>

#include "core/error.hpp"

namespace portent {
namespace {

// A number is its low bits, four to a character from ' ', and then what is left in one character from '0'.
constexpr char kLowDigit = ' ';
constexpr char kLastDigit = '0';
constexpr std::size_t kLowValues = 16;
constexpr std::size_t kLastValues = 64;

constexpr std::size_t kTags = static_cast<std::size_t>(Tag::Other) + 1;
constexpr std::size_t kNameKinds = static_cast<std::size_t>(NameKind::Other) + 1;
constexpr std::size_t kModes = static_cast<std::size_t>(Mode::Denied) + 1;
/// A gap between tokens of this size or more follows as a number of its own.
constexpr std::size_t kWideGap = 2;

enum ClauseFlag : std::uint8_t {
  kHasSubject = 1,
  kHasObject = 2,
  kHasPreposition = 4,
  kHasParticle = 8,
  kPassive = 16,
  kTakesClause = 32,
  kClauseFlags = 64
};

void put(std::string& packed, std::size_t number) {
  for (; number >= kLastValues; number /= kLowValues) packed += static_cast<char>(kLowDigit + number % kLowValues);
  packed += static_cast<char>(kLastDigit + number);
}

void put_clause(std::string& packed, const Clause& clause) {
  const auto flag = [](bool is_set, ClauseFlag bit) { return is_set ? std::size_t{bit} : 0; };
  put(packed, static_cast<std::size_t>(clause.mode) * kClauseFlags + flag(clause.subject.has_value(), kHasSubject) +
                  flag(clause.object.has_value(), kHasObject) + flag(clause.preposition.has_value(), kHasPreposition) +
                  flag(clause.particle.has_value(), kHasParticle) + flag(clause.passive, kPassive) +
                  flag(clause.takes_clause, kTakesClause));
  put(packed, clause.verb);
  for (const std::optional<Phrase>& phrase : {clause.subject, clause.object}) {
    if (!phrase) continue;
    for (const std::uint16_t index : {phrase->first, phrase->last, phrase->head}) put(packed, index);
  }
  for (const std::optional<std::uint16_t> word : {clause.preposition, clause.particle}) {
    if (word) put(packed, *word);
  }
}

void require(bool is_intact) {
  if (!is_intact) throw Error("the stored reading of a post is damaged. Run the study again.");
}

class Unpacker {
 public:
  explicit Unpacker(std::string_view packed) : rest_(packed) {}

  bool at_end() const { return rest_.empty(); }

  std::size_t number(std::size_t below = UINT32_MAX) {
    std::size_t value = 0;
    for (std::size_t scale = 1;; scale *= kLowValues) {
      require(!rest_.empty() && rest_.front() >= kLowDigit && scale < UINT32_MAX);
      const char digit = rest_.front();
      rest_.remove_prefix(1);
      value += scale * static_cast<std::size_t>(digit - (digit < kLastDigit ? kLowDigit : kLastDigit));
      if (digit >= kLastDigit) break;
    }
    require(value < below);
    return value;
  }

  std::string_view text(std::string_view post) {
    const std::size_t place = number(post.size() + 2);
    const std::string_view from = place > 0 ? post.substr(place - 1) : std::string_view();
    const std::size_t size = number();
    const std::string_view text = (place > 0 ? from : rest_).substr(0, size);
    require(text.size() == size);
    if (place == 0) rest_.remove_prefix(size);
    return text;
  }

  Token token(std::size_t previous_end, std::size_t text_size) {
    const std::size_t extent = number();
    const std::size_t gap = extent % (kWideGap + 1);
    const std::size_t begin = previous_end + (gap < kWideGap ? gap : number());
    const std::size_t end = begin + extent / (kWideGap + 1);
    require(begin < end && end <= text_size);
    const std::size_t labels = number(2 * kNameKinds * kTags);
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), static_cast<Tag>(labels % kTags),
            static_cast<NameKind>(labels / kTags % kNameKinds), labels >= kNameKinds * kTags};
  }

  Clause clause(std::size_t tokens) {
    const auto index = [&] { return static_cast<std::uint16_t>(number(tokens)); };
    const auto phrase = [&] {
      const Phrase read{index(), index(), index()};
      require(read.first <= read.last);
      return read;
    };
    const std::size_t flags = number(kModes * kClauseFlags);
    Clause clause{.verb = index(),
                  .mode = static_cast<Mode>(flags / kClauseFlags),
                  .passive = (flags & kPassive) != 0,
                  .takes_clause = (flags & kTakesClause) != 0};
    if (flags & kHasSubject) clause.subject = phrase();
    if (flags & kHasObject) clause.object = phrase();
    if (flags & kHasPreposition) clause.preposition = index();
    if (flags & kHasParticle) clause.particle = index();
    return clause;
  }

 private:
  std::string_view rest_;
};

}  // namespace

void pack_reading(const Reading& reading, std::string_view post, std::string& packed) {
  const std::size_t place = post.find(reading.text);
  put(packed, place == std::string_view::npos ? 0 : place + 1);
  put(packed, reading.text.size());
  if (place == std::string_view::npos) packed += reading.text;

  put(packed, reading.tokens.size());
  std::size_t previous_end = 0;
  for (const Token& token : reading.tokens) {
    const std::size_t gap = token.begin - previous_end;
    put(packed, (token.end - token.begin) * (kWideGap + 1) + std::min(gap, kWideGap));
    if (gap >= kWideGap) put(packed, gap);
    const std::size_t name = static_cast<std::size_t>(token.name) + (token.starts_name ? kNameKinds : 0);
    put(packed, name * kTags + static_cast<std::size_t>(token.tag));
    previous_end = token.end;
  }
  for (const Clause& clause : reading.clauses) put_clause(packed, clause);
}

void unpack_reading(std::string_view packed, std::string_view post, Reading& reading) {
  Unpacker unpacker(packed);
  reading.text = unpacker.text(post);
  reading.tokens.resize(unpacker.number(reading.text.size() + 1));
  std::size_t previous_end = 0;
  for (Token& token : reading.tokens) {
    token = unpacker.token(previous_end, reading.text.size());
    previous_end = token.end;
  }
  reading.clauses.clear();
  while (!unpacker.at_end()) reading.clauses.push_back(unpacker.clause(reading.tokens.size()));
}

}  // namespace portent
