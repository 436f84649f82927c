#include "query/top_query.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace portent {

void check_top_query(const TopQuery& query) {
  if (query.by != "sensation" && query.by != "significance" && query.by != "support" && query.by != "link") {
    throw UsageError("--by " + excerpt(query.by) + " is unknown. Choose sensation, significance, support or link.");
  }
  if (query.limit && *query.limit < 1)
    throw UsageError("-n is out of range. Give the number of episodes wanted, 1 or more.");
  if (query.max_q && !(*query.max_q >= 0 && *query.max_q <= 1))
    throw UsageError("--max-q is out of range. Give a share from 0 to 1, such as 0.05.");
}

}  // namespace portent
