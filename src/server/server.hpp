#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/progress.hpp"
#include "server/api.hpp"

namespace portent {

constexpr int kUsualPort = 8765;

/// Answers on 127.0.0.1 until `progress` is stopped. With no `port` it takes the usual one, or if that is busy any
/// free one, as with 0. `on_ready` gets the address.
void serve(const Api& api, std::optional<std::int64_t> port, Progress& progress,
           const std::function<void(const std::string&)>& on_ready);

}  // namespace portent
