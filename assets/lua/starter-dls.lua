-- Damped least squares.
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

-- The f for which a * f.x + b * f.y + c * f.z = e.
local function solve(a, b, c, e)
  local x, y, z = cross(b, c), cross(c, a), cross(a, b)
  local f = vec(dot(e, x), dot(e, y), dot(e, z))
  return f / dot(a, x)
end

function iterate(p, lengths, target)
  local e = target - p[#p]
  local lambda = 0.3

  -- Returns (JJᵀ + λ²I) v.
  local function damped(v)
    local sum = vec(0, 0, 0)
    -- Your part.
    return sum
  end

  local a = damped(vec(1, 0, 0))
  local b = damped(vec(0, 1, 0))
  local c = damped(vec(0, 0, 1))
  local f = solve(a, b, c, e)
  local turns = {}
  for i = 1, #p - 1 do
    -- Your part: this joint's Jᵀf.
    turns[i] = vec(0, 0, 0)
  end
  turn_joints(p, turns)
end
