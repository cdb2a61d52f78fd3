#include "levels/json.h"

#include <algorithm>
#include <cmath>

#include "levels/files.h"

namespace sidle::levels {
namespace {

/// A value takes 16 bytes in memory and as few as 2 in a file, so the file's limit is not enough.
constexpr std::size_t max_values = std::size_t{1} << 25;

/// Builds a document from the parser's events. The library's own builder keeps the last of two equal
/// keys in silence.
class Builder final : public Json::json_sax_t {
 public:
  explicit Builder(std::string_view source, Json& root) : source_(source), root_(root) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*spelling*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& value) override { return add(std::move(value)); }
  bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& key) override {
    if (open_.back().value->contains(key)) fail(place() + "the key " + quote(key) + " is there twice");
    open_.back().key = key;
    return true;
  }

  bool parse_error(std::size_t offset, const std::string& /*token*/, const Json::exception& error) override {
    // The library's message is "[its own code] parse error at line L, column C: the cause; last read: ...".
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(cause.find("] parse error") == cause.npos ? "] " : ": ") + 2);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
    const std::string_view before = source_.substr(0, offset > 0 ? offset - 1 : 0);
    fail("line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
         std::to_string(before.size() - before.rfind('\n')) + ": not valid JSON: " + std::string(cause));
  }

 private:
  struct Open {
    Json* value;
    std::string key;
  };

  Json& insert(Json value) {
    if (++count_ > max_values) fail("it is past the limit of " + count_of(max_values, "JSON value"));
    if (open_.empty()) return root_ = std::move(value);
    Json& parent = *open_.back().value;
    if (parent.is_array()) return parent.emplace_back(std::move(value));
    return parent[open_.back().key] = std::move(value);
  }

  bool add(Json value) {
    insert(std::move(value));
    return true;
  }

  bool open(Json value) {
    if (open_.size() == max_nesting) fail("it nests more than " + std::to_string(max_nesting) + " deep");
    open_.push_back({&insert(std::move(value)), {}});
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  /// The way to the innermost object, as in "bodies[2].platformer: ".
  [[nodiscard]] std::string place() const {
    std::string way;
    for (const auto& [value, key] : std::span(open_).first(open_.size() - 1)) {
      way +=
          value->is_array() ? "[" + std::to_string(value->size() - 1) + "]" : (way.empty() ? "" : ".") + key;
    }
    return way.empty() ? way : way + ": ";
  }

  std::string_view source_;
  Json& root_;
  std::vector<Open> open_;
  std::size_t count_ = 0;
};

/// Empties it from the leaves up.
void dismantle(Json& value) {
  if (!value.is_structured()) return;
  for (Json& inner : value) dismantle(inner);
  value.clear();
}

}  // namespace

Document::~Document() { dismantle(json); }

Json parse_json(std::string_view bytes) {
  const std::string_view source = utf8_text(bytes);
  Document document;
  Builder builder(source, document.json);
  Json::sax_parse(source, &builder);
  return std::move(document.json);
}

void fail_type(const Json& value, std::string_view wanted) {
  const std::string found = value.is_string()   ? quote(value.get_ref<const std::string&>())
                            : value.is_array()  ? "a list of " + count_of(value.size(), "item")
                            : value.is_object() ? "an object"
                                                : value.dump();
  fail("must be " + std::string(wanted) + ", not " + found);
}

const Json* find(const Json& object, std::string_view key) {
  if (!object.is_object()) fail_type(object, "an object");
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

const Json& require(const Json& object, std::string_view key) {
  const Json* value = find(object, key);
  if (!value) fail(quote(key) + " is missing");
  return *value;
}

std::int64_t as_integer(const Json& value, std::int64_t least, std::int64_t most) {
  const double number = value.is_number() ? value.get<double>() : std::nan("");
  if (!(number >= static_cast<double>(least) && number <= static_cast<double>(most)) ||
      number != std::floor(number)) {
    fail_type(value, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  }
  return static_cast<std::int64_t>(number);
}

}  // namespace sidle::levels
