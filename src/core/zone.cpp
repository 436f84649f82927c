#include "core/zone.hpp"

#include <absl/strings/str_format.h>
#include <absl/time/civil_time.h>
#include <unicode/timezone.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace portent {

struct Zone::Rules {
  std::unique_ptr<icu::TimeZone> icu;
};

Zone::Zone(const std::string& name) {
  if (name == "UTC" || name == "utc") return;
  const std::string id = name.starts_with('+') || name.starts_with('-') ? "GMT" + name : name;
  std::unique_ptr<icu::TimeZone> zone(icu::TimeZone::createTimeZone(icu::UnicodeString::fromUTF8(id)));
  if (*zone == icu::TimeZone::getUnknown()) {
    throw UsageError("--timezone " + excerpt(name) + " is unknown. Give a name such as America/New_York, or +05:30.");
  }
  rules_ = std::make_shared<const Rules>(Rules{std::move(zone)});
}

Seconds Zone::offset(Seconds time, bool is_wall) const {
  std::int32_t standard = 0;
  std::int32_t summer = 0;
  UErrorCode status = U_ZERO_ERROR;
  rules_->icu->getOffset(static_cast<UDate>(time) * 1000, static_cast<UBool>(is_wall), standard, summer, status);
  return (standard + summer) / 1000;
}

std::string iso_time(Seconds time) {
  const absl::CivilSecond t = absl::CivilSecond(1970) + time;
  return absl::StrFormat("%04d-%02d-%02dT%02d:%02d:%02d", t.year(), t.month(), t.day(), t.hour(), t.minute(),
                         t.second());
}

}  // namespace portent
