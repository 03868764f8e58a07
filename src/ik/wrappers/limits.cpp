#include "ik/limits.hpp"

#include "ik/wrappers/scratch.hpp"

namespace ik {

Quat constrain(const Limit& limit, const Vec3& bone, const Quat& rotation) {
  return project(detail::type_of(limit), {bone}, {rotation}).rotation;
}

bool allows(const Limit& limit, const Vec3& bone, const Quat& rotation) {
  return is_legal(detail::type_of(limit), {bone}, {rotation});
}

bool binds(const Limit& limit, const Vec3& bone, const Quat& rotation) {
  return at_limit(detail::type_of(limit), {bone}, {rotation});
}

Quat blend(const Limit& limit, const Vec3& bone, const Quat& input, const Quat& solved, double weight) {
  return blend_joint(detail::type_of(limit), {bone}, {input}, {solved}, weight).rotation;
}

}  // namespace ik
