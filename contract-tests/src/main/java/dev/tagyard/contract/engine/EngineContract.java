package dev.tagyard.contract.engine;

import dev.tagyard.contract.engine.file.FilesContract;

/** Every contract that goes through the engine. */
public interface EngineContract
    extends WriterContract,
        StoreFaultContract,
        SchedulerContract,
        JobContract,
        TenancyContract,
        FeedContract,
        WebhookContract,
        QuestionContract,
        GrowthContract,
        IndexContract,
        FilesContract {}
