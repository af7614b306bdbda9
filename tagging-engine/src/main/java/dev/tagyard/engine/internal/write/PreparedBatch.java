package dev.tagyard.engine.internal.write;

import dev.tagyard.engine.internal.support.BackgroundTask;
import dev.tagyard.port.Commit;
import dev.tagyard.port.Head;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Commands that have been loaded, decided and built into a commit, and have yet to be sent.
 *
 * @param commit null if the commands were all refused or changed nothing
 * @param hints the tasks to mark as due before the commit is sent
 * @param replies one for each command that fitted, in order; run them once the batch is committed
 * @param releaseMemory must be run when the batch has been sent or discarded
 */
record PreparedBatch(
    Head base,
    @Nullable Commit commit,
    Map<BackgroundTask, Instant> hints,
    List<Runnable> replies,
    Runnable releaseMemory) {}
