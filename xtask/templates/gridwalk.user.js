// ==UserScript==
// @name         Gridwalk
// @description  Sends the statement that you open to `cargo xtask listen` on your own computer.
// @version      1
// @match        *://atcoder.jp/contests/*/tasks/*
// @match        *://codeforces.com/contest/*/problem/*
// @match        *://codeforces.com/gym/*/problem/*
// @match        *://codeforces.com/problemset/problem/*
// @match        *://cses.fi/problemset/task/*
// @grant        GM_xmlhttpRequest
// @connect      127.0.0.1
// @noframes
// ==/UserScript==

// Only the statement is sent. The rest of the page has your name and the tokens of your login.
const statement = document.querySelector("#task-statement, .problem-statement, .content .md");
if (statement) {
  // The listener refuses what a web page sends, so this asks the userscript manager to send it.
  GM_xmlhttpRequest({
    method: "POST",
    url: "{{address}}",
    headers: { "Content-Type": "application/json" },
    data: JSON.stringify({ url: location.href, html: statement.outerHTML }),
  });
}
