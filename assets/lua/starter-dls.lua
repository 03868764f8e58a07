-- Damped least squares.
-- p[1] is the root, and p[#p] is the tip.
-- lengths[i] is the bone from p[i] to p[i + 1].
-- You have length, normalize, dot, cross,
-- rotate(v, axis, radians), vec(x, y, z) and math.

-- Turns each joint i about the vector turns[i],
-- by as many radians as that vector is long.
local function turn_joints(p, turns)
  for i = #p - 1, 1, -1 do
    local angle = length(turns[i])
    for k = i + 1, #p do
      p[k] = p[i] + rotate(p[k] - p[i], turns[i], angle)
    end
  end
end

-- The f for which a * f.x + b * f.y + c * f.z = e.
local function solve(a, b, c, e)
  local bc, ca, ab = cross(b, c), cross(c, a), cross(a, b)
  return vec(dot(e, bc), dot(e, ca), dot(e, ab)) / dot(a, bc)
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

  local x, y, z = vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)
  local f = solve(damped(x), damped(y), damped(z), e)
  local turns = {}
  for i = 1, #p - 1 do
    turns[i] = vec(0, 0, 0) -- Your part: this joint's Jᵀf.
  end
  turn_joints(p, turns)
end
