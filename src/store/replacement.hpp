#pragma once

#include "store/folder.hpp"
#include "store/study.hpp"

namespace portent {

/// The settings, with the corrections in the study that `folder` holds unless others are given.
Options with_corrections_of(const std::filesystem::path& folder, Options settings);

/// Puts the draft, which `fresh` reads, in place. Whatever the earlier study has that could not be made again is set
/// aside: the whole of it if the new one lacks some of its inputs, or else its corrections, knowledge base or model.
Replacement replace_study(DraftFolder& draft, const Study& fresh);

}  // namespace portent
