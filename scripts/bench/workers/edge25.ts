import worker from '../../../src/worker/index.ts';
import { withProbes } from './probe.ts';

export default withProbes(worker);
