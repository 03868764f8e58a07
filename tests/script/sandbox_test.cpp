// What a stranger's script cannot do, and what a student's still can.

#include "script/run.hpp"
#include "script/support.hpp"
#include "support/failure.hpp"

namespace support {
namespace {

using testing::HasSubstr, testing::StartsWith;

script::Request request_for(std::string_view code, int iterations = 1) {
  return {code, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}, {0.5, 1, 0}, 1e-3, iterations};
}

/// `body` is line 2.
script::Run run_body(const std::string& body, int iterations = 1) {
  return script::run(request_for("function iterate(p, lengths, target)\n" + body + "\nend", iterations));
}

TEST(Sandbox, HasOnlyTheListedNames) {
  const auto names_in = [](const std::string& table) {
    return run_body("local t = {} for k in pairs(" + table +
                    ") do t[#t + 1] = k end print(table.concat(t, ' '))")
        .printed;
  };
  EXPECT_EQ(names_in("_G"),
            "_G _VERSION assert cross dot error getmetatable ipairs iterate length math next normalize pairs "
            "pcall print "
            "rawequal rotate select setmetatable string table tonumber tostring type unpack vec xpcall\n");
  EXPECT_EQ(names_in("string"), "byte char format len lower rep reverse sub upper\n");
  EXPECT_EQ(run_body("print(('').dump, getmetatable(''), getmetatable(p), getmetatable(target))").printed,
            "nil nil points point\n");
}

TEST(Sandbox, RefusesBytecodeAndWhatIsNoText) {
  EXPECT_THAT(script::run(request_for("\x1bLuaT")).error, HasSubstr("binary chunk"));
  EXPECT_THAT(error_of([] { script::clean_code(std::string("a\0b", 3)); }), HasSubstr("UTF-8"));
  EXPECT_THAT(error_of([] { script::clean_code(std::string(70'000, ' ')); }), HasSubstr("64 kB"));
}

TEST(Sandbox, EndsEveryEndlessLoop) {
  const std::string spin = "local function spin() while true do end end ";
  for (const char* body : {
           "spin()",
           "::again:: goto again",
           "local function f() return f() end f()",
           "while true do pcall(spin) end",
           "pcall(spin) p[3] = target",
           "while true do pcall(pcall, pcall, spin) end",
           "while true do xpcall(spin, spin) end",
           "xpcall(error, spin)",
           "local function f() pcall(f) pcall(f) end f()",
           "print(setmetatable({}, { __index = spin }).x)",
           "print(setmetatable({}, { __tostring = spin }))",
           "local x <close> = setmetatable({}, { __close = spin }) spin()",
           "local x <close> = setmetatable({}, { __close = spin }) error('x')",
           "table.sort({ 2, 1 }, spin)",
           "table.sort(setmetatable({}, { __len = function() return 1 << 40 end }), rawequal)",
           "table.move({}, 1, 1 << 40, 2)",
           "table.insert(setmetatable({}, { __len = function() return 1 << 40 end }), 1, 0)",
           "table.concat(setmetatable({}, { __index = function() return '' end }), '', 1, 1 << 40)",
           "string.rep('', 1 << 40)",
       }) {
    const script::Run run = run_body(spin + body);
    EXPECT_THAT(run.error, StartsWith("line 2: the script ran for too long")) << body;
    EXPECT_LT(run.steps, 4'000'000) << body;
    EXPECT_EQ(run.flaw, "") << body;
  }
  EXPECT_THAT(script::run(request_for("\n\nwhile true do end")).error, StartsWith("line 3: the script ran"));
}

TEST(Sandbox, EndsASlowSolveAndOneThatIsNoLongerWanted) {
  script::Request request = request_for("function iterate() for i = 1, 1e5 do end end", 10'000);
  request.steps = 950'000;
  EXPECT_EQ(script::run(request).error, "the script's time ran out after 10 iterations");
  const std::atomic<bool> stopped = true;
  request.stop = {&stopped};
  EXPECT_LT(script::run(request).steps, 1000);
}

TEST(Sandbox, LimitsMemoryStringsAndDepth) {
  const std::pair<const char*, const char*> cases[]{
      {"t = t or {} for i = 1, 1e4 do t[#t + 1] = {} end", "16 MB"},
      {"t = t or {} pcall(table.move, lengths, 1, 1, 1, t) pcall(function() for i = 1, 1e5 do t[#t + 1] = i "
       "end end)",
       "16 MB"},
      {"local s = 'x' while true do pcall(function() s = s .. s end) end", "4 kB"},
      {"string.rep('abc', 1e9)", "4 kB"},
      {"local s = ('x'):rep(100):rep(30) s = string.format('%s%s', s, s)", "4 kB"},
      {"table.unpack({}, 1, 1e7)", "too many values"},
      {"local function f() return 1 + f() end f()", "does a function call itself"},
      {"local t = setmetatable({}, { __index = function(t, k) return t[k] end }) print(t.x)",
       "stack overflow"},
      {"setmetatable({}, { __gc = print })", "__gc is not available"},
      {"setmetatable({}, { __call = {} })", "must be a function"},
      {"local m = {} local t = setmetatable({}, m) m.__call = t t()", "attempt to call"},
  };
  for (const auto& [body, message] : cases)
    EXPECT_THAT(run_body(body, 100).error, testing::AllOf(StartsWith("line 2: "), HasSubstr(message)))
        << body;
  EXPECT_THAT(run_body("x = " + std::string(5000, '(')).error, HasSubstr("overflow"));
  EXPECT_LT(run_body("for i = 1, 1e4 do print(i, p[1]) end").printed.size(), 2100U);
  EXPECT_EQ(run_body("s = s or ('x'):rep(60):rep(50) for i = 1, 500 do local garbage = s .. i end", 30).error,
            "");
}

TEST(Sandbox, EveryRunGoesTheSameWay) {
  const std::string body = R"(
    local t = { z = 1, y = 2, [2] = 3, x = 4, [0.5] = 5, ["1"] = 6, [-1] = 7 }
    for key in pairs(t) do print(key) end
    print(next(t, "x"), t, print, string.format("%s", t), (pcall(string.format, "%5p", t)))
    print(setmetatable({}, { __metatable = { __tostring = true } }), count)
    count = 1
    print(math.random(1000000)) math.randomseed() print(math.random())
    while true do
      for key in pairs(t) do count = count + 1 end
      setmetatable({}, t)
    end)";
  const script::Run first = run_body(body);
  EXPECT_THAT(first.printed, StartsWith("-1\n0.5\n2\n1\nx\ny\nz\ny table function table false\ntable nil\n"));
  for (int i = 0; i < 5; ++i) {
    const script::Run again = run_body(body);
    EXPECT_EQ(std::tie(again.printed, again.error, again.steps),
              std::tie(first.printed, first.error, first.steps));
  }
}

TEST(Sandbox, ErrorsGiveTheirLine) {
  for (const char* body : {"x = = 1",
                           "x = 'open",
                           "x = nil + 1",
                           "io.write('x')",
                           "error('no')",
                           "error({})",
                           "error()",
                           "assert(false)",
                           "p[0] = target",
                           "p[4] = target",
                           "p.x = target",
                           "p[2] = 1",
                           "p[2] = p[2] / 0",
                           "p[2].x = 1",
                           "x = p[1].w",
                           "x = p[1] * p[2]",
                           "x = p[1] + 1",
                           "x = p[0] - p[1]",
                           "x = length(3)",
                           "x = rotate(p[1], p[2])",
                           "table.insert(nil, 1)",
                           "table.insert(p, target)",
                           "for k in pairs(nil) do end",
                           "for k in pairs { [{}] = 1 } do end",
                           "x = string.format('%d', 0.5)",
                           "table.sort(p)"}) {
    const script::Run run = run_body(body);
    EXPECT_THAT(run.error, StartsWith("line 2: ")) << body;
    EXPECT_THAT(run.error, testing::Not(testing::ContainsRegex("(prelude|script):"))) << body;
    EXPECT_EQ(run.error_line, 2) << body;
  }
  EXPECT_THAT(script::run(request_for("local function iterate() end")).error, HasSubstr("must define"));
}

TEST(Sandbox, OrdinaryLuaWorks) {
  const std::pair<const char*, const char*> cases[]{
      {"print(#p, #lengths, p[4], p[2], p[2.0].x)", "3 2 nil vec(1.0, 0.0, 0.0) 1.0"},
      {"local n = 0 for i in ipairs(p) do n = n + i end for i in pairs(p) do n = n + i end print(n)", "12"},
      {"local t = { 3 } table.insert(t, 4) table.insert(t, 1, 2) print(table.unpack(t))", "2 3 4"},
      {"local t = { 1, 2, 3 } print(table.remove(t, 1), table.remove(t), #t, t[1], table.remove({}))",
       "1 3 1 2 nil"},
      {"local t = { 3, 1, 5, 2, 4 } table.sort(t, function(a, b) return a > b end) print(table.concat(t, "
       "','))",
       "5,4,3,2,1"},
      {"print(table.unpack({ 1, 2, 3 }, 2)) print(select('#', table.unpack({})), next({}))", "2 3\n0 nil"},
      {"print(string.format('%.2f %5d %s %% p', 0.5, 3, p[1]), ('-'):rep(3), 'x' .. 1)",
       "0.50     3 vec(0.0, 0.0, 0.0) % p --- x1"},
      {"local v = vec(3, 4) v.z = 12 print(v:length(), -v == v * -1, (2 * v / 4).x, normalize(v - v).x)",
       "13.0 true 1.5 0.0"},
      {"print(rotate(p[2], vec(0, 0, 5), math.pi / 2).y > 0.999, cross(p[2], p[3]).z, math.atan2(0, 1))",
       "true 1.0 0.0"},
      {"local C = { n = 7 } local o = setmetatable({}, C) C.__index = C print(o.n, getmetatable(o) == C)",
       "7 true"},
      {"print(setmetatable({}, { __call = function(_, x) return x end })(5))", "5"},
      {"print(pcall(error, 'a')) print(xpcall(error, string.upper, 'b'))", "false a\nfalse B"},
      {"local function f(n) return n == 0 and 0 or 1 + f(n - 1) end print(f(500))", "500"},
  };
  for (const auto& [body, printed] : cases) {
    const script::Run run = run_body(body);
    EXPECT_EQ(run.error + run.printed, std::string(printed) + '\n') << body;
  }
}

}  // namespace
}  // namespace support
