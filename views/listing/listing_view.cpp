// The Listing view.
#include "views/registry.h"

#include "views/cfg/code_answers.h"
#include "views/listing/listing_scene.h"

namespace cglens::views {

template <> ViewInfo describeView<View::Listing>() {
  return {.name = "listing",
          .title = "Listing",
          .place = Place::Second,
          .subject = trace::Subject::Other,
          .make = listingScene,
          .json = [](const replay::Cursor &cursor) { return codeJson(cursor, true); },
          .text = [](const replay::Cursor &cursor) { return codeText(cursor, true); },
          .accompanies = {Topic::Code, Topic::Dag, Topic::Emission, Topic::Frame}};
}

} // namespace cglens::views
