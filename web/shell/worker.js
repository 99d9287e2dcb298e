// A worker for the page's own kernel.
import { program } from './kernel.js';
import { TaskWorker } from './task-worker.js';

export class Helper extends TaskWorker {
  constructor() {
    super(program);
  }
}
