#include "golden/match.hpp"

#include <fmt/format.h>

#include "core/environment.hpp"
#include "golden/capture.hpp"
#include "golden/judge.hpp"
#include "golden/reports.hpp"
#include "golden/text.hpp"
#include "image/png.hpp"

namespace farfield {

GoldenMatch matchGolden(const Image& image, const std::filesystem::path& file,
                        const std::filesystem::path& out, const Allowances& allow) try {
  using namespace golden;
  if (file.extension() != kPictureSuffix) failAt({file.string()}, "a golden's name ends in .png");
  const std::string name = file.stem();
  const Store goldens(std::filesystem::absolute(file).parent_path());
  // Goldens of the same name in different folders may be checked at the same time.
  const OutFolder written(out / hashOf(goldens.folder().string()).hex());
  writePng(written.actual.picture(name), image);
  PictureResult result = judge(name, goldens, written);
  if (result.status == Status::Match) return {true, "whose every pixel is the same"};

  if (!isSwitchedOn("FARFIELD_UPDATE")) {
    for (const auto& [role, path] : filesOf(result, written)) {
      result.notes.push_back(fmt::format("{}: {}", role, path.string()));
    }
    result.notes.emplace_back("to accept it, run the test with FARFIELD_UPDATE=1");
  } else {
    requireNotCi(environmentVariable("FARFIELD_UPDATE") == "ci", "set FARFIELD_UPDATE=ci");
    result.objections = flawsOf({.color = image}, allow);
    if (result.objections.empty()) accept(result, written.actual, goldens);
  }
  return {!isFailure(result.status), fmt::format("{}", fmt::join(result.findings(), "\n"))};
} catch (const Error& error) {
  return {false, error.what()};
}

}  // namespace farfield
