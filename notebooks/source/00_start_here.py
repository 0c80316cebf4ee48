# %% [markdown] tags=["goals"]
r"""
# 00 · Start here

**How does a computer find the best of infinitely many answers?** It guesses, asks which way is
downhill, takes a small step, and asks again. That is gradient descent. It fits in one line of
Python, and it trains nearly every large model in use today.

The line is easy to write and easy to get wrong. It can crawl, bounce for ever, explode, or stop
in the wrong place and look finished. In this course you will make it do each of those things on
purpose, on problems small enough to see whole, until you can predict what it will do before you
run it.

This page takes about 5 minutes. By its end you will

- know what each lesson covers, and how to work through one;
- have seen that your set-up works.
"""

# %% [markdown]
r"""
## Who it is for

You can differentiate a polynomial, multiply a matrix by a vector, and write a Python function
with a loop in it. You have met NumPy arrays. That is all: partial derivatives, eigenvectors and
the statistics are explained where they are needed, and no machine learning is assumed.

## The lessons

Take them in order. Each needs 30 to 45 minutes.

| Lesson | Its question |
|---|---|
| [01 · Descent on a quartic](01_descent_on_a_quartic.ipynb) | How do you find the bottom of a curve that you cannot see? |
| [02 · Learning rates](02_learning_rates.ipynb) | How big may a step be, and what happens beyond that? |
| [03 · Checking gradients](03_checking_gradients.ipynb) | How do you know that a gradient is right? |
| [04 · House prices](04_house_prices.ipynb) | How does walking downhill become learning from data? |
| [05 · SGD against least squares](05_boston_sgd_vs_least_squares.ipynb) | Can you learn from one row at a time? |
| [06 · Choosing a rate](06_choosing_a_rate.ipynb) | When is a better score really better? |
| [07 · Conditioning and momentum](07_conditioning_and_momentum.ipynb) | Why does one problem take 22 steps, and its twin hundreds of millions? |
| [08 · Batches, schedules and Adam](08_batches_schedules_adam.ipynb) | Which of the famous improvements help, and when? |
| [09 · Your own data](09_your_own_data.ipynb) | What does the whole method say about your own file? |

There is also an edition in Simplified Chinese, which `gdlab start --lang zh` opens. Its translation is
model-made.

## Check your set-up

Click the cell below and press **Shift + Enter**. You should get a picture with three sliders
above it. Drag the top slider to the right: if the red dots move, everything works.
"""

# %% tags=["setup"]
import labhelpers as lab

print(f"Data: {len(lab.load_houses())} houses and {len(lab.load_boston())} Boston tracts.")
lab.explore_quartic()

# %% [markdown]
r"""
A picture with no sliders is the one stored in the file: run the cell to bring it to life. If the
cell says `No module named 'labhelpers'`, JupyterLab was started from another Python. Close it and
start it with the command in the course's README.

## How a lesson works

**Run the cells in order**, with Shift + Enter. If things get into a muddle, choose
*Kernel → Restart Kernel and Run All Cells*. That works whether or not you have done the exercises.

**Predict before you look.** When the text asks for a prediction, commit to one. A wrong guess
that the next figure corrects will stay with you longer than a right answer that you only read.

**Move the sliders.** Drag a handle, or click it and use the ← and → keys, or type a number
in the box beside it and press Enter. The sentence under the picture says what happened.

**Do the exercises.** Each is a small function whose body is `return ...`. Replace that line and
run the cell. `lab.check` tries your function on several inputs and, if it is wrong, tells you
what it seems to be doing instead. Two hints are folded away under each exercise.

**Look inside.** Cells that only draw a figure are folded to one line; click one to open it. Everything
that starts with `lab.` is ordinary Python. Run `lab.descend??` in a
new cell to read the source.

Each lesson ends with a space for your own words, like this one. The command
`gdlab report NOTEBOOK` puts them into a printable lab report, with your code and figures.

## Your discussion

What do you expect to go wrong when the steps are too big? When they are too small? Write it down
now, and compare after lesson 02.
"""

# %% [markdown] tags=["discussion"]
r"""
*Double-click here and write your answer.*
"""

# %% [markdown] tags=["recap"]
r"""
## Recap

- Run cells in order, predict first, and let the checker tell you what it sees.

**Next:** [01 · Descent on a quartic](01_descent_on_a_quartic.ipynb)
"""
