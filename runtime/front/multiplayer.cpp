#include "runtime/front/multiplayer.hpp"

#include <algorithm>
#include <random>

#include "formats/base/language.hpp"
#include "runtime/front/line_up.hpp"
#include "runtime/net/guest.hpp"
#include "runtime/net/host.hpp"

namespace sandtable::runtime {
namespace {

std::string names_on(const net::Room& room, std::optional<sim::TeamIndex> team) {
  std::string names;
  for (const net::Member& member : room.members) {
    if (member.team == team) names += (names.empty() ? "" : ", ") + member.name;
  }
  return names;
}

std::string seat_title(std::optional<sim::TeamIndex> team) {
  return team ? tr("Team {}", *team + 1) : tr("Spectator");
}

}  // namespace

// The page on which people gather. The host's line-up leads, and the guests' follow it.
class Multiplayer::Lobby {
 public:
  explicit Lobby(Multiplayer& owner) : owner_(owner), session_(owner.session_) {}

  [[nodiscard]] Sheet sheet() {
    keep_in_step();
    Sheet sheet = line_up_ ? seating() : Sheet{.text = waiting_words()};
    sheet.title = room_.me ? tr("Lobby") : tr("Connecting");
    if (!room_.me) sheet.form = Sheet::Form::question;
    sheet.buttons.insert(sheet.buttons.begin(), {tr("Leave"), [this] { owner_.menus_.back(); }});
    if (!room_.me) return sheet;
    sheet.rows.push_back({.label = tr("Say"),
                          .press = [this] { session_->say(std::exchange(remark_, {}), false); },
                          .field = {&remark_}});
    sheet.talk.emplace();
    if (owner_.host_ && owner_.connection_)
      sheet.talk->push_back(tr("Listening on {}", owner_.connection_->address()));
    for (const Bulletin::Line& line : session_->bulletin().lines)
      sheet.talk->push_back(written(line));
    return sheet;
  }

 private:
  [[nodiscard]] const net::Member& me() const { return room_.members[*room_.me]; }

  [[nodiscard]] std::string waiting_words() const {
    return room_.me ? tr("Waiting for the host to begin.") : owner_.identity_.last_address;
  }

  // Its rows change the line-up, so what they have changed is passed on before it is next shown.
  void keep_in_step() {
    room_ = session_->room();
    const bool known = owner_.worded_.named(formats::Kind::mission, room_.plan.mission) != nullptr;
    if (!line_up_ && (owner_.host_ || (known && !room_.playing)))
      line_up_.emplace(owner_.worded_, true);
    if (!line_up_) return;
    const net::Plan wanted{line_up_->mission().name, line_up_->setup};
    if (owner_.host_ && (wanted.mission != agreed_.mission || wanted.setup != agreed_.setup)) {
      owner_.host_->set_plan(wanted);
      room_ = session_->room();
    } else if (wanted.mission == agreed_.mission && wanted.setup != agreed_.setup && me().team &&
               *me().team < wanted.setup.teams.size()) {
      session_->choose({me().team, wanted.setup.teams[*me().team].faction});
    }
    line_up_->follow(room_.plan.mission, room_.plan.setup);
    agreed_ = {line_up_->mission().name, line_up_->setup};
  }

  [[nodiscard]] SheetRow own_seat_row(const std::vector<sim::TeamIndex>& open) {
    const auto now = static_cast<std::size_t>(std::ranges::find(open, me().team) - open.begin());
    const auto step = [this, open, now](int by) {
      const std::size_t next = stepped(now, by, open.size() + 1);
      session_->choose({next < open.size() ? std::optional(open[next]) : std::nullopt});
    };
    return {
        .label = tr("You"),
        .help =
            tr("People on one team command it together. The AI plays the teams that nobody takes."),
        .dials = {{seat_title(me().team), step}}};
  }

  [[nodiscard]] SheetRow team_row(sim::TeamIndex team) {
    SheetRow row = line_up_->team_row(team);
    if (const std::string names = names_on(room_, team); !names.empty()) row.dials[0] = {names};
    for (std::size_t dial = 0; dial < row.dials.size() && !owner_.host_; ++dial) {
      if (dial != 1 || me().team != team || !line_up_->setup.teams[team].faction)
        row.dials[dial].step = nullptr;
    }
    return row;
  }

  [[nodiscard]] Sheet seating() {
    Sheet sheet = line_up_->sheet();
    for (SheetRow& row : sheet.rows) {
      if (!owner_.host_) row = {.label = row.label, .dials = {{row.dials[0].text}}};
    }
    const std::vector<sim::TeamIndex> open = open_teams(owner_.worded_, agreed_);
    sheet.rows.push_back(own_seat_row(open));
    for (const std::size_t team : line_up_->teams()) {
      if (line_up_->is_skirmish() || std::ranges::count(open, team) > 0)
        sheet.rows.push_back(team_row(static_cast<sim::TeamIndex>(team)));
    }
    sheet.buttons = {{tr("People"), [this] { owner_.open_people(); }}, last_button()};
    const std::string obstacle = sheet.buttons.back().obstacle;
    if (owner_.host_ && !obstacle.empty()) sheet.text = obstacle + "\n\n" + sheet.text;
    if (!owner_.host_ && me().ready) sheet.text = waiting_words() + "\n\n" + sheet.text;
    return sheet;
  }

  [[nodiscard]] SheetRow last_button() {
    if (!owner_.host_) {
      return {.label = me().ready ? tr("Not ready") : tr("I am ready"),
              .press = [this] { session_->choose({me().team, {}, !me().ready}); },
              .lit = !me().ready};
    }
    const std::string obstacle = line_up_->obstacle();
    return {
        .label = tr("Start"),
        .press = [&owner = owner_] { owner.kick_off(owner.host_->start(std::random_device()())); },
        .obstacle = obstacle.empty() ? owner_.host_->obstacle() : obstacle,
        .lit = true};
  }

  Multiplayer& owner_;
  std::shared_ptr<net::Session> session_;
  net::Room room_;
  std::optional<LineUp> line_up_;
  net::Plan agreed_;
  std::string remark_;
};

Multiplayer::Multiplayer(Menus& menus, const formats::Pack& pack, const formats::Content& worded,
                         const Profile& profile, const std::string& bind)
    : menus_(menus),
      pack_(pack),
      worded_(worded),
      profile_(profile),
      identity_(profile.identity().value_or(Identity())),
      bind_(bind.empty() ? fmt::format("{}:{}", net::every_address, net::usual_port) : bind) {
  if (identity_.name.empty()) identity_.name = "Player";
  if (identity_.secret.empty()) identity_.secret = net::new_secret();
}

void Multiplayer::open() {
  menus_.open([this] {
    const std::string nameless = identity_.name.empty() ? tr("Type your name.") : "";
    const bool has_game = pack_.content.count(formats::Kind::mission) > 0;
    const SheetRow join{
        .label = tr("Join"),
        .press = [this] { dial(); },
        .obstacle = identity_.last_address.empty() ? tr("Type the host's address.") : nameless,
        .lit = true};
    return Sheet{.title = tr("Multiplayer"),
                 .text = tr("Two to eight people play a skirmish, or a mission together. All need "
                            "the same game and mods."),
                 .rows = {{.label = tr("Your name"), .field = {&identity_.name}},
                          {.label = tr("Password"),
                           .help = tr("Optional. If the host sets one, everyone must give it."),
                           .field = {&password_, true}},
                          {.label = tr("Address to join"),
                           .press = join.obstacle.empty() ? join.press : nullptr,
                           .help = tr("The host's name or number, such as 192.168.1.20. An "
                                      "author's Play is joined in the same way."),
                           .field = {&identity_.last_address}},
                          {.label = tr("Host on"),
                           .help = tr("The address and UDP port to listen on. 0.0.0.0 is every "
                                      "address of this machine."),
                           .field = {&bind_}}},
                 .buttons = {{tr("Back"), [this] { menus_.back(); }},
                             {.label = tr("Host"),
                              .press = [this] { host(); },
                              .obstacle = has_game ? nameless : tr("No game is open.")},
                             join}};
  });
}

void Multiplayer::join(const std::string& address) {
  identity_.last_address = address;
  open();
  dial();
  on_changed();
}

void Multiplayer::host() {
  hang_up();
  session_ = host_ =
      std::make_shared<net::Host>(pack_, net::HostOptions{identity_.name, password_});
  enter(net::Connection::listen(session_, bind_));
}

void Multiplayer::dial() {
  hang_up();
  session_ = guest_ = std::make_shared<net::Guest>(
      pack_, net::GuestOptions{identity_.name, password_, identity_.secret});
  enter(net::Connection::dial(session_, identity_.last_address));
}

void Multiplayer::enter(Result<std::unique_ptr<net::Connection>> connection) {
  if (!connection) {
    hang_up();
    return on_error(connection.error());
  }
  connection_ = *std::move(connection);
  const auto lobby = std::make_shared<Lobby>(*this);
  lobby_ = lobby;
  menus_.open([lobby] { return lobby->sheet(); });
  if (const Result<> kept = profile_.keep(identity_); !kept) on_error(kept.error());
}

void Multiplayer::kick_off(Result<net::Kickoff> kickoff) {
  if (!kickoff) return on_error(kickoff.error());
  playing_ = true;
  on_kickoff(*std::move(kickoff), session_);
}

void Multiplayer::open_people() {
  menus_.open([this, session = session_] {
    Sheet sheet{.title = tr("People"), .buttons = {{tr("Back"), [this] { menus_.back(); }}}};
    const net::Room room = session->room();
    if (room.playing)
      sheet.text = tr("Orders take effect after {} ms.", session->bulletin().delay_ms);
    for (const net::Member& member : room.members) {
      SheetRow& row = sheet.rows.emplace_back(SheetRow{
          .label = member.name, .note = seat_title(member.team), .alarming = !member.present});
      if (!member.present) row.note = tr("{}, dropped out", row.note);
      if (!room.playing && member.team && !member.ready) row.note = tr("{}, not ready", row.note);
      if (!host_ || !member.present || &member == room.members.data()) continue;
      row.help = tr("Choose someone to remove them from the game.");
      row.press = [this, host = host_, name = member.name] {
        menus_.tell(name, tr("Remove {} from the game?", name),
                    {{tr("Remove"), [host, name] { host->remove(name); }}});
      };
    }
    return sheet;
  });
}

void Multiplayer::explain_end(const net::Farewell& farewell, std::string words) {
  using enum net::Farewell::Reason;
  open();
  std::vector<SheetRow> answers;
  if (farewell.reason == lost || farewell.reason == too_slow)
    answers.push_back({tr("Rejoin"), [this] { dial(); }});
  menus_.tell(tr("Disconnected"), std::move(words), std::move(answers));
  on_changed();
}

void Multiplayer::poll() {
  if (!playing_ && lobby_.expired()) hang_up();
  if (!session_) return;
  if (std::optional<net::Kickoff> kickoff = guest_ ? guest_->take_kickoff() : std::nullopt)
    kick_off(*std::move(kickoff));
  const std::uint64_t revision = session_->revision();
  if (std::exchange(revision_, revision) == revision) return;
  if (const std::optional<net::Farewell> farewell = session_->room().ended) on_ended(*farewell);
  on_changed();
}

void Multiplayer::hang_up() {
  connection_.reset();
  session_ = nullptr;
  host_ = nullptr;
  guest_ = nullptr;
  playing_ = false;
  revision_ = 0;
}

bool Multiplayer::has_guests() const {
  return host_ && std::ranges::count(host_->room().members, true, &net::Member::present) > 1;
}

}  // namespace sandtable::runtime
