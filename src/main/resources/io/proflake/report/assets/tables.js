// Sorts, filters and shortens the tables. Without it they are whole, in their first order.
'use strict';

(() => {
  const FIRST_ROWS = 15;
  const FILTER_FROM = 4;
  const LONGEST_NAME = 120;
  const collator = new Intl.Collator('en', {numeric: true});

  function key(cell) {
    if ('order' in cell.dataset) return Number(cell.dataset.order);
    return ['', '–'].includes(cell.textContent) ? null : cell.textContent;
  }

  // What is unknown comes last, whichever way the column is sorted.
  function compare(a, b, direction) {
    if (a === null || b === null) return (a === null) - (b === null);
    return direction * (typeof a === 'number' && typeof b === 'number' ? a - b : collator.compare(a, b));
  }

  function enhance(grid) {
    const body = grid.querySelector('tbody');
    const headings = [...grid.querySelectorAll('th')];
    const rows = [...body.rows];
    const texts = new Map(rows.map(row => [
      row, [...row.cells].map(cell => `${cell.textContent} ${cell.title}`).join(' ').toLowerCase()]));
    const filter = Object.assign(document.createElement('input'), {type: 'search', placeholder: 'Filter'});
    const matches = document.createElement('span');
    const more = Object.assign(document.createElement('button'), {className: 'more'});
    let whole = rows.length <= FIRST_ROWS + 5;

    function show() {
      const words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
      let found = 0;
      for (const row of rows) {
        const match = words.every(word => texts.get(row).includes(word));
        found += match;
        row.hidden = !match || (!whole && found > FIRST_ROWS);
      }
      matches.textContent = words.length ? `${found} of ${rows.length} rows` : '';
      more.textContent = `Show all ${found} rows`;
      more.hidden = whole || found <= FIRST_ROWS;
    }

    function sort(heading, column) {
      const before = heading.getAttribute('aria-sort');
      const descending = before ? before === 'ascending' : heading.classList.contains('figure');
      headings.forEach(other => other.removeAttribute('aria-sort'));
      heading.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
      rows.sort((a, b) => compare(key(a.cells[column]), key(b.cells[column]), descending ? -1 : 1));
      body.append(...rows);
      show();
    }

    headings.forEach((heading, column) => {
      if (!heading.textContent || rows.length < 2) return;
      const button = Object.assign(document.createElement('button'), {textContent: heading.textContent});
      button.addEventListener('click', () => sort(heading, column));
      heading.replaceChildren(button);
    });
    if (rows.length >= FILTER_FROM && grid.querySelector('td.name') && !grid.closest('.pair')) {
      const tools = Object.assign(document.createElement('div'), {className: 'tools'});
      filter.setAttribute('aria-label', 'Filter the rows');
      filter.addEventListener('input', show);
      tools.append(filter, matches);
      grid.prepend(tools);
    }
    more.addEventListener('click', () => {
      whole = true;
      show();
    });
    grid.querySelector('.scroll').after(more);
    show();
  }

  document.querySelectorAll('.grid').forEach(enhance);

  // A long name is shortened, and folded to two lines. Hovering shows it whole; a click unfolds it.
  const whole = new Map();
  for (const cell of document.querySelectorAll('td.name')) {
    if (cell.textContent.length > LONGEST_NAME && !cell.querySelector('a')) {
      whole.set(cell, cell.textContent);
      cell.title ||= cell.textContent;
      cell.classList.add('folded');
      cell.firstChild.textContent = shorten(cell.textContent, LONGEST_NAME);
    }
  }
  document.addEventListener('mouseover', event => {
    const cell = event.target.closest('td.name');
    if (cell && cell.firstChild.scrollHeight > cell.firstChild.clientHeight + 1) {
      cell.classList.add('folded');
      cell.title ||= cell.textContent;
    }
  });
  document.addEventListener('click', event => {
    const cell = event.target.closest('td.name.folded');
    if (cell && !event.target.closest('a')) {
      cell.classList.replace('folded', 'unfolded');
      if (whole.has(cell)) cell.firstChild.textContent = whole.get(cell);
    }
  });
})();
