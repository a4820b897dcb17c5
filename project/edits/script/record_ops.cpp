#include "formats/records/value_text.hpp"
#include "project/edits/models.hpp"
#include "project/edits/mods.hpp"
#include "project/edits/records.hpp"
#include "project/edits/script/ops.hpp"
#include "project/text/record_json.hpp"

namespace sandtable::project::script {
namespace {

RecordId read_owner(Args& args, Kind kind) {
  const std::optional<Kind> owner = describe(kind).owner;
  return owner ? args.record(*owner) : RecordId::none;
}

// One record by its kind and name, or many objects by `select`.
std::vector<RecordId> read_subjects(Args& args) {
  return args.has("select") ? read_selection(args).ids : std::vector{read_named(args)};
}

Action add(Args& args) {
  const std::shared_ptr<Record> record = make_record(args.kind());
  record->owner = read_owner(args, record->kind);
  args.read("name", record->name);
  return [record, fields = args.find("fields")](Script& script) -> Result<> {
    const auto read =
        fields != nullptr ? project::read_fields(script.content, *fields, {}, *record) : Result<>{};
    if (!read) return failure(full_title(script.content, *record), read);
    const auto* node = as<formats::GraphNode>(record.get());
    if (node == nullptr) return done(add_record(script.content, *record));
    return script.add(*node, fields != nullptr && fields->member("canvas") != nullptr);
  };
}

Result<> set_member(Content& content, Ids ids, const std::string& name, const Json& json) {
  // An earlier field may have moved an object onto its twin, which then went.
  std::vector<RecordId> left(ids.begin(), ids.end());
  std::erase_if(left, [&](RecordId id) { return content.find(id) == nullptr; });
  const Record& first = *content.find(left.front());
  const auto field = field_named(describe(first.kind).fields, name);
  const auto value = field ? from_json(content, first.owner, **field, json) : failure(field);
  if (!value) return failure(full_title(content, first), value);
  return set_field(content, left, name, *value);
}

Action set_fields(Args& args) {
  const std::vector<RecordId> ids = read_subjects(args);
  args.require("fields");
  return [ids, fields = args.find("fields")](Script& script) -> Result<> {
    const auto* members = fields->as<Json::Object>();
    if (members == nullptr) return fail("fields: expected an object, in {{ }}");
    if (fields->member("canvas") != nullptr) {
      if (auto laid = script.lay_out_new_graphs(); !laid) return laid;
    }
    for (const auto* member : type_first(*members)) {
      if (auto stored = set_member(script.content, ids, member->first, member->second); !stored)
        return stored;
    }
    return {};
  };
}

Action rename(Args& args) {
  const RecordId id = read_named(args);
  return [id, to = args.need<std::string>("to")](Script& script) {
    return rename_record(script.content, id, to);
  };
}

Action remove(Args& args) {
  return [ids = read_subjects(args)](Script& script) {
    const Content& content = script.content;
    const std::string what = ids.size() == 1 ? full_title(content, *content.find(ids.front()))
                                             : std::string("one of the deleted objects");
    for (const std::string& user : describe_uses(content, find_uses(content, ids))) {
      script.report.notes.push_back(fmt::format("{} is used by {}", what, user));
    }
    return remove_records(script.content, ids);
  };
}

Action duplicate(Args& args) {
  const RecordId id = read_named(args);
  std::string to;
  args.read("to", to);
  return [id, to](Script& script) { return done(duplicate_record(script.content, id, to)); };
}

// A hidden record is looked for in the base.
Action go_back(Args& args) {
  const Kind kind = args.kind();
  const RecordId owner = read_owner(args, kind);
  const auto name = args.need<std::string>("name");
  std::string field;
  args.read("field", field);
  return [=](Script& script) -> Result<> {
    const Content& content = script.content;
    auto record = look_up(content, kind, name, owner);
    if (!record && content.base()) record = look_up(*content.base(), kind, name, owner);
    if (!record) return failure(record);
    return revert(script.content, (*record)->id, field);
  };
}

Action rebase(Args& args) {
  const auto file = args.need<std::string>("file");
  return [file, mods = args.has("mods") ? args.names("mods")
                                        : std::vector<std::string>()](Script& script) {
    std::vector<std::filesystem::path> needs;
    needs.reserve(mods.size());
    for (const std::string& mod : mods) needs.push_back(script.folder / mod);
    return change_base(script.content, script.folder / file, needs);
  };
}

Action art(Args& args) {
  const auto design = args.need<std::string>("art");
  std::string name = design;
  args.read("name", name);
  return [=](Script& script) { return done(add_art(script.content, design, name)); };
}

Action add_model(Args& args) {
  const auto name = args.need<std::string>("name");
  return [name, file = args.need<std::string>("file")](Script& script) {
    const auto model = import_model(script.content, script.folder / file, name);
    if (model) script.report.imported_models.emplace_back(*model, script.folder / file);
    return done(model);
  };
}

Action reimport(Args& args) {
  const RecordId model = args.record(Kind::model, "name");
  return [model, file = args.need<std::string>("file")](Script& script) {
    script.report.imported_models.emplace_back(model, script.folder / file);
    return reimport_model(script.content, model, script.folder / file);
  };
}

}  // namespace

RecordId read_named(Args& args) {
  const Kind kind = args.kind();
  return args.record(kind, "name", read_owner(args, kind));
}

std::vector<Op> record_ops() {
  return {{"add", add},
          {"set", set_fields},
          {"rename", rename},
          {"delete", remove},
          {"duplicate", duplicate},
          {"revert", go_back},
          {"base", rebase},
          {"art", art},
          {"import_model", add_model},
          {"reimport_model", reimport}};
}

}  // namespace sandtable::project::script
