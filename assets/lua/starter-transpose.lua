-- The Jacobian transpose method.
-- p[1] is the root, and p[#p] is the tip.
-- lengths[i] is the bone from p[i] to p[i + 1].
-- You have length, normalize, dot, cross,
-- rotate(v, axis, radians), vec(x, y, z) and math.

-- Turns each joint i about the vector turns[i],
-- by as many radians as that vector is long.
local function turn_joints(p, turns)
  for i = #p - 1, 1, -1 do
    local axis, angle = turns[i], length(turns[i])
    for k = i + 1, #p do
      p[k] = p[i] + rotate(p[k] - p[i], axis, angle)
    end
  end
end

function iterate(p, lengths, target)
  local e = target - p[#p]
  local turns = {}
  for i = 1, #p - 1 do
    local r = p[#p] - p[i]
    -- Your part: this joint's Jᵀe.
    turns[i] = vec(0, 0, 0)
  end

  -- Your part: multiply every turn by the step size.

  turn_joints(p, turns)
end
