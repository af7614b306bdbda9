package dev.tagyard.postgres;

import dev.tagyard.contract.engine.FeedContract;
import dev.tagyard.contract.engine.PipelineContract;
import dev.tagyard.contract.engine.StoreFaultContract;
import dev.tagyard.contract.engine.WriterContract;
import dev.tagyard.contract.port.PortContract;

/**
 * The contracts that the way of connecting can affect: the ports', and the engine's on racing
 * commits, faults and wake-ups. The others run the same SQL whichever way it is sent.
 */
interface ConnectionContract
    extends PortContract, WriterContract, PipelineContract, StoreFaultContract, FeedContract {}
