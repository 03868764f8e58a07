-- (JᵀJ + λ²I)Δθ = Jᵀe by Gaussian elimination, with the error clamped.
local axes = { vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1) }

local function jacobian(p)
  local J = { {}, {}, {} }
  for i = 1, #p - 1 do
    for _, axis in ipairs(axes) do
      local column = cross(axis, p[#p] - p[i])
      for row, value in ipairs { column.x, column.y, column.z } do table.insert(J[row], value) end
    end
  end
  return J
end

local function transposed(A)
  local T = {}
  for j = 1, #A[1] do
    T[j] = {}
    for i = 1, #A do T[j][i] = A[i][j] end
  end
  return T
end

local function times(A, B)
  local C = {}
  for i = 1, #A do
    C[i] = {}
    for j = 1, #B[1] do
      C[i][j] = 0
      for k = 1, #B do C[i][j] = C[i][j] + A[i][k] * B[k][j] end
    end
  end
  return C
end

local function turn(p, angles, scale)
  for i = 1, #p - 1 do
    for a, axis in ipairs(axes) do
      for k = i + 1, #p do p[k] = p[i] + rotate(p[k] - p[i], axis, scale * angles[3 * (i - 1) + a][1]) end
    end
  end
end

local function eliminate(A, b)
  for i = 1, #A do
    for row = i + 1, #A do
      local factor = A[row][i] / A[i][i]
      for k = i, #A do A[row][k] = A[row][k] - factor * A[i][k] end
      b[row][1] = b[row][1] - factor * b[i][1]
    end
  end
  for i = #A, 1, -1 do
    for k = i + 1, #A do b[i][1] = b[i][1] - A[i][k] * b[k][1] end
    b[i][1] = b[i][1] / A[i][i]
  end
  return b
end

function iterate(p, lengths, target)
  local e = target - p[#p]
  if length(e) > 0.1 then e = normalize(e) * 0.1 end
  local J = jacobian(p)
  local A = times(transposed(J), J)
  for i = 1, #A do A[i][i] = A[i][i] + math.pow(0.5, 2) end
  turn(p, eliminate(A, times(transposed(J), { { e.x }, { e.y }, { e.z } })), 1)
end
