-- No angles: the elbow is where two spheres meet. It takes the far side, and stops short of full reach.
function iterate(p, lengths, target)
  local a, b = table.unpack(lengths)
  local way = (target - p[1]):normalize()
  local d = math.max(math.abs(a - b) + 1e-4, math.min(0.999 * (a + b), (target - p[1]):length()))
  local along = (a ^ 2 - b ^ 2 + d ^ 2) / (2 * d)
  local side = cross(way, math.abs(way.z) < 0.9 and vec(0, 0, 1) or vec(1, 0, 0)):normalize()
  p[3] = p[1] + d * way
  p[2] = p[1] + along * way - math.sqrt(a ^ 2 - along ^ 2) * side
end
