#include "space/image.h"

namespace sidle::detail {
namespace {

bool is_same_wall(const Record& a, const Record& b) {
  return a.position == b.position && a.kind == b.kind && a.layers == b.layers && a.mask == b.mask &&
         a.sensor == b.sensor && a.blocks_paths == b.blocks_paths && same_shape(a.shape, b.shape);
}

template <class T>
std::vector<T> page_of(const std::vector<T>& all, std::size_t page) {
  const auto at = [&](std::size_t i) {
    return all.begin() + static_cast<std::ptrdiff_t>(std::min(all.size(), i * page_size));
  };
  return {at(page), at(page + 1)};
}

}  // namespace

SpaceImage Space::image() const {
  pages_.resize(is_page_saved_.size());
  for (std::size_t page = 0; page < pages_.size(); ++page) {
    if (std::exchange(is_page_saved_[page], 1) == 1) continue;
    pages_[page] = std::make_shared<const Page>(Page{page_of(records_, page), page_of(memories_, page)});
  }
  SpaceImage image{
      slot_count(), pages_,      {},         free_slots_,
      next_serial_, news.wanted, news.walls, {news.bodies.items().begin(), news.bodies.items().end()}};
  for (const Index body : terrain_slots_)
    image.terrains[body] = {terrain(body).cells().source(), terrain(body).cells().edits()};
  return image;
}

void Space::restore_record(Index body, const Record& record, const SpaceImage& image) {
  Record& old = records_[body];
  const std::shared_ptr<const TerrainSource> source =
      record.is_terrain ? image.terrains.at(body).source : nullptr;
  const bool stays = old.alive && record.alive && old.is_terrain == record.is_terrain &&
                     (!source || source == terrain(body).cells().source());
  if (!stays) {
    if (old.alive) leave(body);
    old = record;
    if (record.alive) enter(body, source);
    return;
  }
  if ((old.kind == Kind::fixed || record.kind == Kind::fixed) && !is_same_wall(old, record))
    wall_changes.bodies.insert(body);
  count(old, -1);
  old = record;
  count(old, 1);
  broad_phase_.update(body, reach_of(body));
}

void Space::restore(const SpaceImage& image) {
  news.wanted = false;
  for (Index body = image.slot_count; body < slot_count(); ++body) {
    if (records_[body].alive) leave(body);
  }
  records_.resize(image.slot_count);
  memories_.resize(std::min(memories_.size(), records_.size()));
  is_page_saved_.resize(image.pages.size());
  pages_.resize(image.pages.size());
  for (Index number = 0; number < pages_.size(); ++number) {
    if (is_page_saved_[number] == 1 && pages_[number] == image.pages[number]) continue;
    const Page& page = *image.pages[number];
    for (Index i = 0, body = number * page_size; i < page.records.size(); ++i, ++body) {
      restore_record(body, page.records[i], image);
      if (i < page.memories.size() || body < memories_.size()) memory_of(body) = page.memory(i);
    }
    pages_[number] = image.pages[number];
    is_page_saved_[number] = 1;
  }
  for (const auto& [body, saved] : image.terrains)
    announce_chunks(body, terrains_[body]->set_edits(*saved.edits));
  free_slots_ = image.free_slots;
  next_serial_ = image.next_serial;
  news.wanted = image.news_wanted;
  news.walls = image.news_of_walls;
  news.bodies.clear();
  for (const Index body : image.news) news.bodies.insert(body);
}

}  // namespace sidle::detail
