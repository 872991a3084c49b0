// A job's heat map of ranks, its MPI calls by size, and who talks to whom.
'use strict';

(() => {
  const {data, COLOURS, BLUES, REST, MUTED, number, seconds, bytes} = Charts;
  const {tip, valueAxis, indexAxis, draw, legend, choice} = Charts;
  const largest = values => values.reduce((a, b) => Math.max(a, b ?? 0), 0);
  const span = (first, last) => (first === last ? `${first}` : `${first}–${last}`);
  const brief = value => Number(value.toPrecision(3));
  const cellBorder = {borderColor: '#fff', borderWidth: 1};

  const scale = (min, max, color, text) => ({
    min, max, text, inRange: {color}, dimension: 2, hoverLink: false,
    right: 0, top: 'middle', itemWidth: 12, itemHeight: 110, textStyle: {color: MUTED},
  });

  function heat({columns, lines, cells, run_time: runTime}) {
    const holder = document.getElementById('heat');
    const narrow = holder.clientWidth < 700;
    const labels = lines.map(line => shorten(line.timer, narrow ? 16 : 44));
    holder.style.height = `${Math.max(200, 60 + 24 * lines.length)}px`;

    const deviation = ([line, , least, most]) => {
      const {mean} = lines[line];
      return most - mean >= mean - least ? most - mean : least - mean;
    };
    // Full colour takes at least a twentieth of the run, so that a balanced job looks pale.
    const reach = Math.max(largest(cells.map(cell => Math.abs(deviation(cell)))), (runTime ?? 0) / 20) || 1;
    const top = largest(cells.map(cell => cell[3])) || 1;
    const views = [
      [deviation, scale(-reach, reach, ['#0a5a96', '#9ccbea', '#f4f5f7', '#f3bd85', '#b34700'],
        [`+${seconds(brief(reach))}`, `-${seconds(brief(reach))}`])],
      [cell => cell[3], scale(0, top, BLUES, [seconds(brief(top)), '0 s'])],
    ];

    function cellTip([line, column, least, most, slowest]) {
      const {first, last, host} = columns[column];
      const rows = first === last
        ? [[`Rank ${first}`, seconds(most)]]
        : [[`Most, on rank ${slowest}`, seconds(most)], [`Least of ranks ${span(first, last)}`, seconds(least)]];
      return tip(lines[line].timer, [...rows, ['Mean of all ranks', seconds(lines[line].mean)]], host && `On ${host}`);
    }

    choice(holder, ['Above or below the mean', 'Time'], view => draw('heat', {
      grid: {left: 8, right: 84, top: 6, bottom: 26, containLabel: true},
      xAxis: indexAxis('Rank', columns.map(column => `${column.first}`)),
      yAxis: indexAxis('', labels, {inverse: true, axisTick: {show: false}, axisLabel: {interval: 0}}),
      visualMap: views[view][1],
      tooltip: {formatter: point => cellTip(cells[point.dataIndex])},
      series: [{
        type: 'heatmap',
        cursor: 'default',
        progressive: 0,
        itemStyle: cellBorder,
        data: cells.map(cell => [cell[1], cell[0], views[view][0](cell)]),
      }],
    }));
  }

  function sizes(rows) {
    const holder = document.getElementById('sizes');
    const measures = [['Time', 'Time per rank (s)', 2, seconds], ['Calls', 'Calls per rank', 3, number]]
      .filter(([, , field]) => rows.some(row => row[field] !== null));
    const least = Math.min(...rows.map(row => row[1]));
    const powers = Array.from({length: Math.max(...rows.map(row => row[1])) - least + 1}, (_, i) => least + i);
    const labels = powers.map(power => (power < 0 ? '0 B' : bytes(2 ** power)));
    const weight = call => rows.reduce((sum, row) => sum + (row[0] === call ? row[measures[0][2]] : 0), 0);
    const calls = [...new Set(rows.map(row => row[0]))].sort((a, b) => weight(b) - weight(a));
    const bands = calls.slice(0, COLOURS.length).map((call, index) => [call, COLOURS[index], [call]]);
    if (calls.length > bands.length) bands.push(['All other calls', REST, calls.slice(bands.length)]);

    let shown = bands.map(() => true);
    let measure;
    function redraw() {
      const [, title, field, print] = measure;
      const sums = bands.map(([, , members], index) => powers.map(power => {
        const found = rows.filter(row => row[1] === power && members.includes(row[0]) && row[field] !== null);
        return shown[index] && found.length ? found.reduce((sum, row) => sum + row[field], 0) : null;
      }));
      draw('sizes', {
        xAxis: indexAxis('Message size, up to', labels),
        yAxis: valueAxis(title),
        tooltip: {
          trigger: 'axis',
          formatter: ([{dataIndex: at}]) => tip(`Up to ${labels[at]}`, bands.flatMap(([name, colour], index) => (
            sums[index][at] === null ? [] : [[name, print(sums[index][at]), colour]]))),
        },
        series: bands.map(([, color], index) => ({
          type: 'bar', stack: 'size', color, barMaxWidth: 60, cursor: 'default', data: sums[index],
        })),
      });
    }

    choice(holder, measures.map(([label]) => label), index => {
      measure = measures[index];
      redraw();
    });
    holder.after(legend(bands, entries => {
      shown = entries;
      redraw();
    }));
  }

  function peers({width, bins, ranks, cells}) {
    const measures = [['Bytes', 2, bytes], ['Calls', 3, number], ['Time', 4, seconds]];
    const known = measures.filter(([, field]) => cells.some(cell => cell[field] !== null));
    const labels = Array.from({length: bins}, (_, bin) => `${bin * width}`);
    const members = bin => span(bin * width, Math.max(bin * width, Math.min((bin + 1) * width, ranks ?? Infinity) - 1));
    choice(document.getElementById('peers'), known.map(([label]) => label), index => {
      const [, field, print] = known[index] ?? measures[0];
      const top = largest(cells.map(cell => cell[field]));
      draw('peers', {
        grid: {top: 6, right: 100},
        xAxis: indexAxis('Partner rank', labels),
        yAxis: indexAxis('Rank', labels, {inverse: true, nameGap: 54}),
        visualMap: scale(0, top || 1, ['#d7e9f7', ...BLUES.slice(1)], [print(top), print(0)]),
        tooltip: {
          formatter: ({dataIndex}) => {
            const cell = cells[dataIndex];
            return tip(`Rank ${members(cell[0])} with ${members(cell[1])}`,
              known.map(([label, at, format]) => [label, format(cell[at])]));
          },
        },
        series: [{
          type: 'heatmap',
          cursor: 'default',
          progressive: 0,
          itemStyle: cellBorder,
          data: cells.map(cell => [cell[1], cell[0], cell[field] ?? '-']),
        }],
      });
    });
  }

  if (data.heat) heat(data.heat);
  if (data.sizes) sizes(data.sizes);
  if (data.peers) peers(data.peers);
})();
