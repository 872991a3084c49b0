// Shortens long names for tables and charts, keeping what tells them apart.
'use strict';

const Names = (() => {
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

  // The folders of a source file go first. A C++ name is known by what lies outside its brackets,
  // so their contents go next, and then its middle.
  function shorten(name, length) {
    let brief = name.replace(/\s+/g, ' ');
    if (brief.length > length) brief = brief.replace(/(?<=[{:[(])(\/[\w.+@-]+)+\//g, '…/');
    if (brief.length > length) brief = brief.replace(/ (C |C\+\+ )?\[\{.*\]$/, '');
    if (brief.length > length) {
      const [, tag, rest] = /^(\[\w+\] )?(.*)$/.exec(brief);
      brief = (tag ?? '') + withoutArguments(rest);
    }
    if (brief.length <= length) return brief;
    const head = Math.floor(length / 3);
    return `${brief.slice(0, head)}…${brief.slice(head + 1 - length)}`;
  }

  // The name's start, then the stretch from the word in which it parts from the most similar other.
  function whereItDiffers(name, others, length) {
    const shared = Math.max(...others.map(other => {
      let at = 0;
      while (at < name.length && name[at] === other[at]) at += 1;
      return at;
    }));
    const head = Math.floor(length / 3);
    const room = length - head - 2;
    const word = /[A-Za-z0-9]*$/.exec(name.slice(Math.max(0, shared - Math.floor(room / 2)), shared))[0];
    const from = Math.min(shared - word.length, name.length - room);
    if (from <= head) return name.length <= length ? name : `${name.slice(0, length - 1)}…`;
    return `${name.slice(0, head)}…${name.slice(from, from + room)}${from + room < name.length ? '…' : ''}`;
  }

  function alike(labels) {
    const groups = new Map();
    labels.forEach((label, name) => groups.set(label, [...groups.get(label) ?? [], name]));
    return [...groups.values()].filter(group => group.length > 1);
  }

  // A label for each name. Different names get different labels, in the last resort by a number.
  function distinct(names, length) {
    const labels = new Map(names.map(name => [name, shorten(name, length)]));
    for (const group of alike(labels)) {
      group.forEach(name => labels.set(name, whereItDiffers(name, group.filter(other => other !== name), length)));
    }
    for (const group of alike(labels)) {
      group.forEach((name, index) => labels.set(name, `${labels.get(name)} (${index + 1})`));
    }
    return names.map(name => labels.get(name));
  }

  // The text as nodes. A long word may break after a separator, and elsewhere only if it has none.
  function breakable(text) {
    return text.split(/(\S{29,})/).flatMap((part, index) => (index % 2 === 0 ? [part]
      : part.match(/.{1,28}?(?:[_/,<(=]+|-(?=\w)|::|\.(?=\D)|$)|.{1,28}/gsu).flatMap(piece => [piece, document.createElement('wbr')])));
  }

  return {shorten, distinct, breakable};
})();
