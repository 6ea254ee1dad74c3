;;; heddle-build.el --- Compile a variant, or run a sweep  -*- lexical-binding: t -*-

;; Copyright (c) 2026 The Heddle authors
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; The lab's slow verbs, each in a compilation buffer.

;;; Code:

(require 'compile)
(require 'heddle-profile)
(require 'heddle-project)

(defcustom heddle-sweep-options nil
  "Options for every sweep, such as (\"--budget\" \"10\")."
  :type '(repeat string)
  :group 'heddle)

(defvar heddle-build-history nil
  "The nicknames that were compiled.")

(defvar heddle-build-options-history nil
  "The options that sweeps were given.")

;; Patterns for other languages' tools would take a report's figures for places.
(defconst heddle-build-error-regexp-alist '(gcc-include gnu)
  "The forms of the lab's messages.")

(define-compilation-mode heddle-build-mode "Heddle-Build"
  "A variant's compiler messages, and a note on each of its intervals.")

(define-derived-mode heddle-build-sweep-mode heddle-build-mode "Heddle-Sweep"
  "The course of a sweep, after which the profile is shown."
  (add-hook 'compilation-finish-functions #'heddle-build--show-profile nil t))

(defun heddle-build--show-profile (buffer outcome)
  "Show the profile, unless OUTCOME is that BUFFER's sweep was stopped or refused."
  ;; A sweep with a wrong or failed variant has another status, and results to show.
  (when (string-match-p "\\`\\(finished\\|exited abnormally with code [13-9]$\\)" outcome)
    (with-current-buffer buffer
      (condition-case failure
          (let ((profile (heddle-profile-noselect 'newest))
                (window (get-buffer-window buffer)))
            (if (or (not window) (string-prefix-p "finished" outcome))
                (display-buffer profile)
              ;; The messages that say what went wrong must stay in view.
              (with-selected-window window
                (display-buffer profile '((display-buffer-reuse-window
                                           display-buffer-below-selected))))))
        (user-error (message "%s" (error-message-string failure)))))))

(defun heddle-build--start (mode kind arguments)
  "Return a buffer in MODE, named for KIND, that is giving the lab ARGUMENTS."
  (heddle-project-save)
  (let ((default-directory (heddle-project-root))
        (name (heddle-project-buffer-name kind))
        ;; Emacs may name a terminal that seems able to show colours.
        (compilation-environment (cons "TERM=dumb" compilation-environment)))
    (compilation-start
     (mapconcat #'shell-quote-argument (heddle-project-lab-command arguments) " ")
     mode (lambda (_mode) name))))

(defun heddle-build-read-variant ()
  "Ask for a variant's nickname, and offer the last one again."
  (heddle-project-choose "Variant" (heddle-project-variants)
                         (car heddle-build-history) 'heddle-build-history))

;;;###autoload
(defun heddle-compile (variant)
  "Compile the variant whose nickname is VARIANT, and list its intervals."
  (interactive (list (heddle-build-read-variant)))
  (heddle-build--start #'heddle-build-mode "build" (list "build" "--" variant)))

(defun heddle-build--read-variants ()
  "Ask for variants one at a time, since a nickname may hold any separator."
  (let ((left (heddle-project-variants)) chosen name)
    (while (and left (not (equal name "")))
      (setq name (completing-read (if chosen "Another variant (default no more): "
                                    "Variant (default all): ")
                                  left nil t))
      (when (member name left)
        (push name chosen)
        (setq left (remove name left))))
    (nreverse chosen)))

;;;###autoload
(defun heddle-sweep (&optional variants options)
  "Time VARIANTS, or all of them, and then show the profile.
OPTIONS are words for \"heddle lab run\", after `heddle-sweep-options'.
With a prefix argument, ask for both."
  (interactive
   (and current-prefix-arg
        (list (heddle-build--read-variants)
              (split-string-and-unquote
               (read-string "Options of heddle lab run: " nil 'heddle-build-options-history)))))
  (heddle-build--start #'heddle-build-sweep-mode "sweep"
                       `("run" ,@heddle-sweep-options ,@options
                         ,@(and variants (cons "--" variants)))))

(provide 'heddle-build)

;;; heddle-build.el ends here
