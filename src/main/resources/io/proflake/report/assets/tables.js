// Sorts, filters and shortens the tables. Without it they are whole, in their first order.
// The address holds a table's filter as ID.find, its order as ID.sort and its length as ID.all.
// The tables inside an element with data-find share that key, and one search box.
'use strict';

const Tables = (() => {
  const {element, button} = Page;
  const FIRST_ROWS = 15;
  const FILTER_FROM = 6;
  const LONGEST_NAME = 110;
  const collator = new Intl.Collator('en', {numeric: true});

  function sortKey(cell) {
    if ('order' in cell.dataset) return Number(cell.dataset.order);
    return ['', '–'].includes(cell.textContent) ? null : cell.textContent;
  }

  // What is unknown comes last, whichever way the column is sorted.
  function compare(a, b, direction) {
    if (a === null || b === null) return (a === null) - (b === null);
    if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
    return direction * (typeof a === 'number' ? a - b : collator.compare(a, b));
  }

  // Shortens the long names. Gives each such cell a function that shows its name whole or short.
  function fold(rows) {
    const long = rows.flatMap(row => [...row.querySelectorAll('.name')])
      .filter(cell => cell.childNodes.length === 1 && cell.textContent.length > LONGEST_NAME);
    const names = long.map(cell => cell.textContent);
    const labels = Names.distinct(names, LONGEST_NAME);
    return new Map(long.map((cell, index) => {
      const text = cell.querySelector('a') ?? element('span');
      const toggle = button('unfold', '', () => show(toggle.ariaExpanded !== 'true'));
      toggle.ariaLabel = 'Whole name';
      const show = whole => {
        text.replaceChildren(...Names.breakable(whole ? names[index] : labels[index]));
        toggle.ariaExpanded = String(whole);
      };
      cell.replaceChildren(text, toggle);
      show(false);
      return [cell, show];
    }));
  }

  function allowBreaks(node) {
    if (node.nodeType !== Node.TEXT_NODE) [...node.childNodes].forEach(allowBreaks);
    else if (/\S{29}/.test(node.data)) node.replaceWith(...Names.breakable(node.data));
  }

  function searchBox(key, label) {
    const box = Object.assign(element('input'), {type: 'search', placeholder: label, autocomplete: 'off', ariaLabel: label});
    box.addEventListener('input', () => Address.set({[key]: box.value}, {replace: true}));
    Address.watch(`box ${key}`, [key], () => { box.value = Address.get(key) ?? ''; });
    return box;
  }

  // Each word must be in some cell, and a phrase in quotes must be all of one.
  function matcher(query) {
    const terms = query.toLowerCase().match(/"[^"]*"|[^\s"]+/g) ?? [];
    return texts => terms.every(term => texts.some(text => (term.startsWith('"') ? `"${text}"` === term : text.includes(term))));
  }

  // A table too wide for the page becomes a list, in which each value follows its heading.
  function fit(grids) {
    grids.forEach(grid => grid.classList.remove('listed'));
    grids.filter(grid => grid.querySelector('table').offsetWidth > grid.clientWidth + 1)
      .forEach(grid => grid.classList.add('listed'));
  }

  let started = false;

  function enhance(grid) {
    const [own, sort, all] = ['find', 'sort', 'all'].map(key => `${grid.dataset.table}.${key}`);
    const find = grid.closest('[data-find]')?.dataset.find ?? own;
    const table = grid.querySelector('table');
    const headings = [...table.tHead.rows[0].cells];
    const titles = headings.map(heading => heading.textContent);
    const rows = [...table.tBodies[0].rows];
    const texts = row => [...row.cells].map(cell => cell.textContent.toLowerCase());
    const wholeTexts = new Map(rows.map(row => [row, [...texts(row), row.dataset.words?.toLowerCase() ?? '']]));
    const keys = new Map(rows.map(row => [row, [...row.cells].map(sortKey)]));
    const folded = fold(rows);
    const count = Object.assign(element('span'), {ariaLive: 'polite'});
    const more = button('more', '', () => Address.set({[all]: Address.get(all) ? null : '1'}));
    let order = rows;

    function arrange() {
      const wanted = Address.get(sort) ?? '';
      const descending = wanted.startsWith('-');
      const column = titles.indexOf(wanted.slice(Number(descending)));
      headings.forEach((heading, each) => {
        if (each === column) heading.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
        else heading.removeAttribute('aria-sort');
      });
      const next = column < 0 ? rows : [...rows].sort((a, b) => compare(keys.get(a)[column], keys.get(b)[column], descending ? -1 : 1));
      if (next !== order) table.tBodies[0].append(...next);
      order = next;
    }

    function show() {
      const query = Address.get(find) ?? '';
      const matches = matcher(query);
      const found = order.filter(row => matches(wholeTexts.get(row)));
      const long = found.length > FIRST_ROWS + 5;
      const shown = new Set(long && !Address.get(all) ? found.slice(0, FIRST_ROWS) : found);
      folded.forEach(setWhole => setWhole(false));
      rows.forEach(row => { row.hidden = !shown.has(row); });
      for (const row of shown) {
        // What the filter matched must be visible, even if it was in the part of a name left out.
        const hiddenMatch = !matches(texts(row));
        [...row.cells].forEach((cell, column) => {
          cell.dataset.title = titles[column];
          cell.classList.toggle('blank', ['', '–'].includes(cell.textContent) && !cell.querySelector('svg'));
          if (hiddenMatch) folded.get(cell)?.(true);
          allowBreaks(cell);
        });
      }
      count.textContent = query ? `${found.length} of ${rows.length} rows` : '';
      more.textContent = Address.get(all) ? `Show the first ${FIRST_ROWS} rows` : `Show all ${found.length} rows`;
      more.hidden = !long;
    }

    headings.forEach((heading, column) => {
      if (heading.classList.contains('picture') || rows.length < 2) return;
      heading.replaceChildren(button('', titles[column], () => {
        const now = heading.getAttribute('aria-sort');
        const descending = now ? now === 'ascending' : heading.classList.contains('figure');
        Address.set({[sort]: (descending ? '-' : '') + titles[column]}, {replace: true});
      }));
    });
    if (find !== own) {
      grid.prepend(element('div', 'tools', count));
    } else if ((rows.length >= FILTER_FROM && !grid.closest('.pair, .step') && table.querySelector('.name')) || Address.get(find)) {
      grid.prepend(element('div', 'tools', searchBox(find, 'Filter'), count));
    }
    grid.classList.add('enhanced');
    table.after(more);
    Address.watch(`table ${grid.dataset.table}`, [find, sort, all], () => {
      arrange();
      show();
      if (started) fit([grid]);
    });
  }

  // Fills `holder` with a table. A column is [title, style], and a cell is [content, sort order].
  function build(holder, id, columns, rows) {
    const head = element('tr', '', ...columns.map(([title, style]) => Object.assign(element('th', style, title), {scope: 'col'})));
    const lines = rows.map(row => element('tr', '', ...row.map(([content, order], column) => {
      const cell = element('td', columns[column][1], content);
      if (Page.known(order)) cell.dataset.order = order;
      return cell;
    })));
    const grid = element('div', 'grid', element('table', '', element('thead', '', head), element('tbody', '', ...lines)));
    grid.dataset.table = id;
    holder.append(grid);
    enhance(grid);
  }

  // All tables are measured together, which lays the page out once and not once for each.
  const fitAll = within => fit([...within.querySelectorAll('.grid')]);
  document.querySelectorAll('[data-find]').forEach(group => group.prepend(element('div', 'tools search', searchBox(group.dataset.find, group.dataset.label))));
  document.querySelectorAll('h1, h2, .card a, .contents a, .lead code').forEach(allowBreaks);
  document.querySelectorAll('.grid').forEach(enhance);
  fitAll(document);
  started = true;

  return {build, fitAll};
})();
