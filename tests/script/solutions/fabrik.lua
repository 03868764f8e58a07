-- FABRIK: one iteration is two passes.
-- p[1] is the root, and p[#p] is the tip.
-- lengths[i] is the bone from p[i] to p[i + 1].
-- You have length, normalize, dot, cross,
-- rotate(v, axis, radians), vec(x, y, z) and math.

function iterate(p, lengths, target)
  local root = p[1]

  p[#p] = target
  for i = #p - 1, 1, -1 do
    local way = normalize(p[i] - p[i + 1])
    p[i] = p[i + 1] + way * lengths[i]
  end

  p[1] = root
  for i = 1, #p - 1 do
    local way = normalize(p[i + 1] - p[i])
    p[i + 1] = p[i] + way * lengths[i]
  end
end
