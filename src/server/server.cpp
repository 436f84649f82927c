#include "server/server.hpp"

#include <httplib.h>

#include <chrono>
#include <thread>

#include "core/parallel.hpp"

namespace portent {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr std::size_t kMostBodyBytes = 64 << 10;

/// Why a request is refused, if it is. Any web page can make a browser call this port, or point its own name at it.
std::optional<Reply> refusal(const httplib::Request& request) {
  const std::string host = request.get_header_value("Host");
  // Any port will do, since a tunnel may change it.
  const std::string name = host.substr(0, host.find(':'));
  if (name != kLoopback && name != "localhost")
    return error_reply(403, "the Host is not this machine. Open the address that portent serve printed.");
  const bool other_origin = request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host;
  const std::string site = request.get_header_value("Sec-Fetch-Site", "none");
  if (other_origin || (request.path != "/" && site != "none" && site != "same-origin"))
    return error_reply(403, "the request comes from another site. Use the explorer's own page.");
  if (request.method == "POST" && !request.get_header_value("Content-Type").starts_with("application/json"))
    return error_reply(415, "the body is not JSON. Send it with Content-Type: application/json.");
  return std::nullopt;
}

void send(Reply reply, httplib::Response& response) {
  response.status = reply.status;
  response.set_content(std::move(reply.body), reply.type);
}

void configure(httplib::Server& server, const Api& api) {
  server.set_default_headers({{"Content-Security-Policy",
                               "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
                               "img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Referrer-Policy", "same-origin"},
                              {"Cache-Control", "no-store"}});
  server.set_payload_max_length(kMostBodyBytes);
  server.set_tcp_nodelay(true);
  // The default, SO_REUSEPORT, would let two servers share a port and each answer some of the requests.
  server.set_socket_options([](socket_t socket) { httplib::set_socket_opt(socket, SOL_SOCKET, SO_REUSEADDR, 1); });
  // Refusing only once the body is read keeps that body from being taken for the connection's next request.
  const auto answer = [&api, threads = thread_count()](const httplib::Request& request, httplib::Response& response) {
    if (std::optional<Reply> refused = refusal(request)) return send(std::move(*refused), response);
    with_threads(threads, [&] {
      send(api.answer({request.method == "HEAD" ? "GET" : request.method,
                       request.path,
                       {request.params.begin(), request.params.end()},
                       request.body}),
           response);
    });
  };
  for (const char* pattern : {"/", "/:file", "/api/:call"}) server.Get(pattern, answer).Post(pattern, answer);
  server.set_error_handler([](const httplib::Request&, httplib::Response& response) {
    if (response.body.empty()) send(error_reply(response.status, httplib::status_message(response.status)), response);
  });
}

/// The port, or -1. A server that has failed to bind cannot try again, so this makes a new one.
int bind(std::optional<httplib::Server>& server, const Api& api, int port) {
  configure(server.emplace(), api);
  if (port == 0) return server->bind_to_any_port(kLoopback);
  return server->bind_to_port(kLoopback, port) ? port : -1;
}

}  // namespace

void serve(const Api& api, std::optional<std::int64_t> port, Progress& progress,
           const std::function<void(const std::string&)>& on_ready) {
  if (port && (*port < 0 || *port > UINT16_MAX))
    throw UsageError("--port is out of range. Give 1 to 65535, or 0 for any free port.");
  std::optional<httplib::Server> server;
  int bound = bind(server, api, static_cast<int>(port.value_or(kUsualPort)));
  if (bound < 0 && !port) bound = bind(server, api, 0);
  if (bound < 0) {
    throw Error("port " + std::to_string(port.value_or(0)) +
                " is in use or not allowed. Give another --port, or 0 for any free one.");
  }
  on_ready(std::string("http://") + kLoopback + ":" + std::to_string(bound) + "/");
  const std::jthread warmer([&] { api.warm(); });
  const std::jthread listener([&] { server->listen_after_bind(); });
  server->wait_until_ready();
  try {
    for (; server->is_running(); std::this_thread::sleep_for(std::chrono::milliseconds(50))) progress.advance(0);
  } catch (const Interrupted&) {
    return server->stop();
  }
  throw Error("the server can accept no more connections. Start it again.");
}

}  // namespace portent
