import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answer } from '../../groovy/answer';
import { question } from '../../groovy/questions';
import { askKernel } from './jvm';

test('generated expressions get the answer of the real Groovy, or none', async () => {
  const questions = fc.sample(question, { seed: Number(process.env.SEED ?? 4), numRuns: 1200 });
  // Only what the library decides is sent, so Groovy never runs text that the library could not read.
  const decided = questions.filter((asked) => ['value', 'error'].includes(answer(asked).kind));
  const real = await askKernel('5.5.2', decided);

  const differences = decided.flatMap((asked, index) => {
    const outcome = answer(asked);
    const ours = outcome.kind === 'value' ? outcome.value : undefined;
    return JSON.stringify(ours) === JSON.stringify(real[index].names)
      ? []
      : [JSON.stringify([asked, outcome, real[index]])];
  });
  expect(differences).toEqual([]);
  expect(real.filter(({ names }) => names).length).toBeGreaterThan(500);
  expect(real.filter(({ error }) => error).length).toBeGreaterThan(100);
});
