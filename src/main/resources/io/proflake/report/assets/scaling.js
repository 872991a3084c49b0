// Each study's speed-up and efficiency against the ideal. The address holds a study's reading,
// strong or weak, under its id; the charts and the tables follow it together.
'use strict';

Page.data.studies.forEach(({id, reading: likelier, strong, weak}) => {
  const {colour, number} = Page;
  const {COLOURS, tip, axis, valueAxis, draw, legend} = Charts;
  const section = document.getElementById(id);
  const pair = section.querySelector('.pair');
  const scales = strong[0].points.map(point => point.scale);

  // Both axes count doublings from the smallest scale, so the ideal is a straight line.
  const doublings = scale => Math.log2(scale / scales[0]);

  function chart(name, curves, {yAxis, height, ideal, value, print}) {
    const at = (curve, scale) => {
      const point = curve.points.find(each => each.scale === scale);
      const found = point && value(point);
      return found > 0 ? found : null;
    };
    draw(`${id}-${name}`, {
      xAxis: axis('Scale (threads, else ranks)', {
        type: 'value',
        axisLine: {onZero: false, lineStyle: {color: colour('edge')}},
        min: 0,
        max: doublings(scales[scales.length - 1]),
        interval: 1,
        axisLabel: {padding: [0, 3], formatter: x => number(Math.round(scales[0] * 2 ** x))},
      }),
      yAxis,
      grid: {top: 14, right: 24},
      series: [{
        type: 'line',
        color: colour('muted'),
        symbol: 'none',
        lineStyle: {type: 'dashed', width: 1.2},
        data: scales.map(scale => [doublings(scale), height(ideal(scale))]),
      }, ...curves.map(curve => ({
        type: 'line',
        color: curve.colour,
        symbol: curve.symbol,
        symbolSize: 7,
        connectNulls: true,
        cursor: 'default',
        z: curve.timer === null ? 4 : 3,
        lineStyle: {width: curve.timer === null ? 2.5 : 1.2},
        data: scales.map(scale => [doublings(scale), at(curve, scale) && height(at(curve, scale))]),
      }))],
    }, {
      places: scales.map(scale => [doublings(scale)]),
      describe: index => tip(`Scale ${number(scales[index])}`, [['Ideal', print(ideal(scales[index]))], ...curves
        .filter(curve => at(curve, scales[index]) !== null)
        .map(curve => [curve.name, print(at(curve, scales[index])), curve.colour])]),
    });
  }

  const other = likelier === 'weak' ? 'strong' : 'weak';
  section.querySelector('.lead').after(Address.choice(id, [['', `As ${likelier}`], [other, `As ${other}`]]));
  Address.watch(id, [id], () => {
    const reading = Address.get(id) === other ? other : likelier;
    const curves = {strong, weak}[reading].map((curve, place) => ({
      ...curve,
      id: curve.timer ?? '(whole run)',
      name: curve.timer ?? 'Whole run',
      colour: place === 0 ? colour('ink') : COLOURS[place - 1],
      symbol: ['circle', 'rect', 'triangle', 'diamond', 'emptyCircle'][place],
    }));
    const [boxes, shows] = legend(`${id}.hide`, curves);
    section.querySelector('.legend')?.remove();
    pair.after(boxes);
    section.querySelectorAll('[data-reading]').forEach(tables => { tables.hidden = tables.dataset.reading !== reading; });
    Tables.fitAll(section);

    Address.watch(`${id} charts`, [`${id}.hide`], () => {
      const powers = {minInterval: 1, axisLabel: {formatter: y => (y < 0 ? `1/${number(2 ** -y)}` : number(2 ** y))}};
      chart('speedup', curves.filter(shows), {
        yAxis: valueAxis(reading === 'weak' ? 'Scaled speed-up (×)' : 'Speed-up (×)', powers),
        height: Math.log2,
        ideal: scale => scale / scales[0],
        value: point => point.speedup,
        print: value => `${number(value)}×`,
      });
      chart('efficiency', curves.filter(shows), {
        yAxis: valueAxis('Efficiency (%)'),
        height: percent => percent,
        ideal: () => 100,
        value: point => 100 * point.efficiency,
        print: value => `${value.toFixed(1)}%`,
      });
    });
  });
});
