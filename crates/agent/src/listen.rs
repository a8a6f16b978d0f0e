//! Streams one reply into the transcript.

use std::sync::mpsc;
use std::time::Duration;

use burnish_llm::{Client, Model, Reply, Request, Stop};
use tokio::time::MissedTickBehavior;
use tokio_util::sync::CancellationToken;

use crate::recorder::{Close, Recorder};
use crate::run::Halt;

/// Deltas are passed on a frame at a time, so that a fast model cannot flood the window.
const FRAME: Duration = Duration::from_millis(30);

/// However it ends, what was said stays in the transcript.
pub async fn listen(
    client: &Client,
    model: &Model,
    request: Request<'_>,
    recorder: &mut Recorder,
    cancel: &CancellationToken,
) -> Result<Reply, Halt> {
    let (sender, deltas) = mpsc::channel();
    let mut hear = move |delta| drop(sender.send(delta));
    let mut stream = std::pin::pin!(client.stream(model, request, &mut hear));
    let mut frames = tokio::time::interval(FRAME);
    frames.set_missed_tick_behavior(MissedTickBehavior::Delay);

    let ending = loop {
        tokio::select! {
            biased;
            () = cancel.cancelled() => break Err(Halt::Stopped),
            _ = frames.tick() => recorder.hear(deltas.try_iter())?,
            reply = &mut stream => break reply.map_err(Halt::from),
        }
    };
    recorder.hear(deltas.try_iter())?;
    recorder.finish_passage(match &ending {
        Ok(reply) if reply.stop == Stop::Finished && reply.calls().next().is_none() => {
            Close::LastWord
        }
        Ok(_) => Close::GoesOn,
        Err(_) => Close::Broken,
    })?;

    ending
}
