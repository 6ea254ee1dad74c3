;;; heddle.el --- Races, profiles and variants of parallel C  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;; Author: The Heddle authors
;; Version: 0.1.0
;; Package-Requires: ((emacs "27.1") (eglot "1.9"))
;; Keywords: c, languages, tools

;;; Commentary:

;; For the C files of any project with a heddle.yaml:
;;
;;     (require 'heddle)
;;     (add-hook 'c-mode-hook #'heddle-ensure)
;;
;; Eglot then shows races and profiles at each save.  The Heddle menu has the
;; commands of `heddle lab', which compares variants of a program loop by loop.
;; To give them keys:
;;
;;     (define-key heddle-mode-map (kbd "C-c h") heddle-command-map)

;;; Code:

(require 'heddle-build)
(require 'heddle-eglot)
(require 'heddle-jump)
(require 'heddle-profile)
(require 'heddle-region)

(defvar heddle-command-map
  (let ((map (make-sparse-keymap)))
    (define-key map "c" #'heddle-compile)
    (define-key map "r" #'heddle-sweep)
    (define-key map "p" #'heddle-profile)
    (define-key map "j" #'heddle-jump)
    (define-key map "i" #'heddle-instrument)
    (define-key map "u" #'heddle-uninstrument)
    (define-key map "g" #'heddle-run-again)
    (define-key map "t" #'heddle-run-tool)
    (define-key map "z" #'heddle-pause)
    (define-key map "Z" #'heddle-resume)
    map)
  "Heddle's commands, to bind to a prefix key.")

(defvar heddle-mode-map (make-sparse-keymap)
  "The keymap of `heddle-mode'.")

(easy-menu-define heddle-menu heddle-mode-map
  "The menu of `heddle-mode'."
  '("Heddle"
    ["Compile a Variant..." heddle-compile]
    ["Run a Sweep" heddle-sweep]
    ["Show the Profile" heddle-profile]
    ["Jump to an Interval..." heddle-jump]
    "--"
    ["Instrument the Region..." heddle-instrument :active (use-region-p)]
    ["Remove a Region's Markers..." heddle-uninstrument]
    "--"
    ["Run the Tools Again" heddle-run-again :active (heddle-status)]
    ["Run One Tool..." heddle-run-tool :active (heddle-status)]
    ["Pause the Tools" heddle-pause :active (heddle-status)]
    ["Resume the Tools" heddle-resume :active (heddle-status)]))

;;;###autoload
(define-minor-mode heddle-mode
  "Offer Heddle's menu and keys, and show what its tools are doing."
  :lighter (:eval (heddle-eglot-lighter))
  :group 'heddle)

;;;###autoload
(defun heddle-ensure ()
  "Turn on `heddle-mode' and Heddle's server, if this file is in a project."
  (interactive)
  (when (and buffer-file-name (heddle-project-find buffer-file-name))
    (heddle-mode)
    (heddle-eglot-ensure)))

;;;###autoload
(add-to-list 'auto-mode-alist '("\\.cilkh?\\'" . c-mode))

(provide 'heddle)

;;; heddle.el ends here
