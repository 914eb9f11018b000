#include "compiler/geometry/simd.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <set>

#include "compiler/support/error.hpp"
#include "runtime/geometry/mesh_samples.hpp"
#include "support/environment.hpp"

namespace fpssim::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Simd : public ::testing::Test {
 protected:
  void SetUp() override {
    if (const char* value = std::getenv(variable)) saved_ = value;
    request("");
  }
  void TearDown() override { request(saved_.c_str()); }
  static void request(const char* target) { set_variable(variable, target); }

 private:
  static constexpr const char* variable = "FPSSIM_SIMD";
  std::string saved_;
};

TEST_F(Simd, EachTargetHasItsOwnKernelsAndScalarComesLast) {
  std::set<const Kernels*> kernels;
  for (const std::string& target : simd_targets()) kernels.insert(&choose_kernels(target));
  EXPECT_EQ(kernels.size(), simd_targets().size());
  EXPECT_EQ(simd_targets().back(), "scalar");
}

TEST_F(Simd, TheBestIsTheDefault) {
  EXPECT_EQ(&choose_kernels({}), &choose_kernels(simd_target(0)));
  request("");
  EXPECT_EQ(&choose_kernels({}), &choose_kernels(simd_target(0)));
}

TEST_F(Simd, TheEnvironmentChooses) {
  request("scalar");
  EXPECT_EQ(&choose_kernels({}), &choose_kernels("scalar"));
}

TEST_F(Simd, AnUnknownNameIsRefusedWithTheValidOnes) {
  request("mmx");
  EXPECT_THAT([] { return BakedMesh({}); },
              ThrowsMessage<Error>(AllOf(HasSubstr("FPSSIM_SIMD"), HasSubstr("\"mmx\""),
                                         HasSubstr(simd_target(0)), HasSubstr("scalar"))));
}

}  // namespace
}  // namespace fpssim::testing
