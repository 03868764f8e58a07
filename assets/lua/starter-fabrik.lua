-- FABRIK: one iteration is two passes.
-- p[1] is the root, and p[#p] is the tip.
-- lengths[i] is the bone from p[i] to p[i + 1].
-- You have length, normalize, dot, cross,
-- rotate(v, axis, radians), vec(x, y, z) and math.

function iterate(p, lengths, target)
  local root = p[1]

  p[#p] = target
  for i = #p - 1, 1, -1 do
    -- Your part: slide p[i] toward p[i + 1].
  end

  -- Your part: put the root back, and pass out again.

end
