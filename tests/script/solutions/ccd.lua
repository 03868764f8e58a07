-- CCD: one iteration turns each joint once.
-- p[1] is the root, and p[#p] is the tip.
-- lengths[i] is the bone from p[i] to p[i + 1].
-- You have length, normalize, dot, cross,
-- rotate(v, axis, radians), vec(x, y, z) and math.

function iterate(p, lengths, target)
  for i = #p - 1, 1, -1 do
    local to_tip = p[#p] - p[i]
    local to_target = target - p[i]

    local axis = cross(to_tip, to_target)
    local along = dot(to_tip, to_target)
    local angle = math.atan(length(axis), along)
    for k = i + 1, #p do
      p[k] = p[i] + rotate(p[k] - p[i], axis, angle)
    end
  end
end
