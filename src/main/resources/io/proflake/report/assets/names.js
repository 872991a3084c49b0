// Shortens long names for tables and charts.
'use strict';

// Empties the brackets of a name, unless they do not pair up.
function withoutArguments(name) {
  const pairs = {'<': '>', '(': ')', '[': ']'};
  const open = [];
  let kept = '';
  for (const letter of name) {
    if (open.length && letter === open[open.length - 1]) {
      open.pop();
      if (!open.length) kept += (kept.endsWith('(') && name.includes('()') ? '' : '…') + letter;
    } else {
      if (!open.length) kept += letter;
      if (letter in pairs) open.push(pairs[letter]);
    }
  }
  return open.length ? name : kept;
}

// A C++ name is known by what lies outside its brackets, so they go first, then its middle.
function shorten(name, length) {
  let brief = name.replace(/\s+/g, ' ');
  if (brief.length > length) brief = brief.replace(/ (C |C\+\+ )?\[\{.*\]$/, '');
  if (brief.length > length) {
    const [, tag, rest] = /^(\[\w+\] )?(.*)$/.exec(brief);
    brief = (tag ?? '') + withoutArguments(rest);
  }
  if (brief.length <= length) return brief;
  const head = Math.floor(length / 3);
  return `${brief.slice(0, head)}…${brief.slice(head + 1 - length)}`;
}
