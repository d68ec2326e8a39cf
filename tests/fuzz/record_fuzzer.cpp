#include "fuzz/target.hpp"
#include "golden/record.hpp"
#include "support/errors.hpp"

void farfield::fuzz::tryInput(std::string_view input) {
  const golden::Record record = golden::parseRecord(input, "a.record");
  golden::Record again;
  const std::string error =
      test::errorOf([&] { again = golden::parseRecord(formatRecord(record), "b.record"); });
  require(again == record, "a record that was read is written back as it was: " + error);
  require(firstChange(record, again).description.empty(), "equal records show no change");

  if (again.passes.empty()) return;
  again.passes.erase(again.passes.begin());
  require(!firstChange(record, again).description.empty(), "a lost pass is a change");
}
