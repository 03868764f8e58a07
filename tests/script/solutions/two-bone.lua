-- Two bones, by the law of cosines.
-- p[1] is the root, and p[#p] is the tip.
-- lengths[i] is the bone from p[i] to p[i + 1].
-- You have length, normalize, dot, cross,
-- rotate(v, axis, radians), vec(x, y, z) and math.

-- A unit vector square to `way`, toward `hint`.
local function side_of(way, hint)
  local hints = { hint, vec(0, 1, 0), vec(1, 0, 0) }
  for _, v in ipairs(hints) do
    local side = v - way * dot(v, way)
    if length(side) > 1e-6 then
      return normalize(side)
    end
  end
end

function iterate(p, lengths, target)
  local a, b = lengths[1], lengths[2]
  local d = length(target - p[1])
  local way = normalize(target - p[1])
  local side = side_of(way, p[2] - p[1])

  local cosine = (a * a + d * d - b * b) / (2 * a * d)
  cosine = math.max(-1, math.min(1, cosine))
  local angle = math.acos(cosine)
  local along, across = math.cos(angle), math.sin(angle)
  p[2] = p[1] + (way * along + side * across) * a
  p[3] = p[2] + normalize(target - p[2]) * b
end
