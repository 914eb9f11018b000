// Fits a call's arguments to one of the signatures of its name.
#pragma once

#include "compiler/scenario/logic/names.hpp"
#include "compiler/scenario/logic/signatures.hpp"
#include "compiler/scenario/logic/syntax.hpp"
#include "runtime/model/logic.hpp"

namespace fpssim {

struct Typed {
  Expression expression;  // a `text` and a `none` have none yet
  Type type{};
  const Syntax* syntax = nullptr;
};

// For a parameter of that type, or else it throws.
Expression converted(const Vocabulary& vocabulary, const Typed& argument, Type type);

// With the first signature that takes them. An edit has the type `none`.
Typed fitted_call(const Vocabulary& vocabulary, const Syntax& call,
                  std::span<const Signature* const> candidates, std::span<const Typed> arguments);

}  // namespace fpssim
