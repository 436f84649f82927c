#include <absl/strings/str_cat.h>
#include <gtest/gtest.h>

#include <random>

#include "core/parallel.hpp"
#include "happenings/index_builder.hpp"
#include "support/scratch.hpp"

namespace portent {
namespace {

/// Enough posts for several threads' batches.
PostIndex random_index(int threads) {
  const std::array subjects{"Police", "Angela Merkel", "Russian forces", "Orla Venn", "Quake"};
  const std::array verbs{"arrests", "visits", "kills", "may leave"};
  const std::array objects{"mayor", "Chile", "12 in Kharkiv", "Selwyn Rovers"};
  std::mt19937 random(1);
  std::vector<std::string> texts;
  std::vector<Seconds> times;
  for (int post = 0; post < 7000; ++post) {
    texts.push_back(absl::StrCat(subjects[random() % subjects.size()], " ", verbs[random() % verbs.size()], " ",
                                 objects[random() % objects.size()], " in week ", random() % 30));
    times.push_back(post * 1000);
  }
  std::optional<PostIndex> index;
  with_threads(threads, [&] {
    index = index_texts(Knowledge(), std::vector<std::string_view>(texts.begin(), texts.end()), times);
  });
  return *std::move(index);
}

TEST(PostIndex, ListsExactlyThePostsThatHaveALemmaWhateverTheThreads) {
  const PostIndex one = random_index(1);
  const PostIndex two = random_index(2);
  std::vector<std::vector<PostId>> expected(one.text_count());
  for (PostId post = 0; post < one.size(); ++post) {
    const auto key = [](const IndexedWord& word) { return std::pair<TextId, TermId>(word.lemma, TermId{word.term}); };
    ASSERT_TRUE(std::ranges::equal(one.words(post), two.words(post), {}, key, key));
    for (const IndexedWord& word : one.words(post)) {
      if (is_findable(word) && std::ranges::count(expected[word.lemma], post) == 0)
        expected[word.lemma].push_back(post);
    }
  }
  for (TextId lemma = 0; lemma < one.text_count(); ++lemma)
    EXPECT_TRUE(std::ranges::equal(two.posts_with_lemma(lemma), expected[lemma])) << one.text(lemma);
  EXPECT_FALSE(expected[one.find_text("arrest")].empty());
}

TEST(PostIndex, ADamagedFileIsRefused) {
  IndexArrays<OwnedArray> arrays{.posts = {{}}, .text_starts = {0, 0}, .letters = {'a', 'b'}, .list_starts = {0}};
  std::string bytes;
  write_index(arrays, [&](std::string_view piece) { bytes += piece; });
  const auto open = [](const std::string& content) {
    return error_of([&] { PostIndex(own_bytes("index.bin", content)); });
  };
  EXPECT_EQ(open(bytes), "no error");
  EXPECT_HAS(open(bytes.substr(0, bytes.size() - 9)), "index.bin: the file is damaged");
  bytes[bytes.find("ab")] = 'c';
  EXPECT_HAS(open(bytes), "index.bin: the file is damaged");
}

}  // namespace
}  // namespace portent
