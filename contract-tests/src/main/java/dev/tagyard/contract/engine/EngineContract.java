package dev.tagyard.contract.engine;

/** Every contract that goes through the engine. */
public interface EngineContract
    extends WriterContract,
        StoreFaultContract,
        PipelineContract,
        IdempotencyContract,
        SchedulerContract,
        WrongClockContract,
        JobContract,
        ErasureJobContract,
        BulkJobContract,
        TenancyContract,
        FeedContract,
        FeedPositionContract,
        HistoryContract,
        WebhookContract,
        SinkContract,
        QuestionContract,
        StructureContract,
        GrowthContract,
        IndexContract {}
